"""Bundled examples. README.md gives their sources and licences."""
