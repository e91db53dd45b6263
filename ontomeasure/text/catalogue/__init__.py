"""The text measures, a family to a module."""
