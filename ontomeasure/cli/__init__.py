"""The command line. A command reads its arguments, calls the library and prints."""

import pkgutil
from importlib import import_module

from ontomeasure.cli.app import main

for _module in pkgutil.iter_modules(__path__):  # importing a module adds its commands
    import_module(f"{__name__}.{_module.name}")

__all__ = ["main"]
