"""The built-in declarations, a module to a family."""
