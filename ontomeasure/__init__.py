"""Semantic similarity of concepts, words, genes and diseases on any ontology.

The exports are listed in `__init__.pyi`. Each is imported when it is first used.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
