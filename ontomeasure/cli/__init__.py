"""The command line. A command reads its arguments, calls the library and prints."""

from ontomeasure.cli.app import main

__all__ = ["main"]
