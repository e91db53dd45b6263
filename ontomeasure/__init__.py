"""Semantic similarity of concepts, words, genes and diseases on any ontology."""

from ontomeasure.annotations.model import Annotations
from ontomeasure.errors import (
    LimitError,
    MissingItemError,
    OntomeasureError,
    OntomeasureWarning,
    OptionError,
    ReadError,
)
from ontomeasure.ontology.model import Ontology
from ontomeasure.readers.load_annotations import load_annotations
from ontomeasure.readers.load_ontology import load
from ontomeasure.version import __version__

__all__ = [
    "Annotations",
    "LimitError",
    "MissingItemError",
    "Ontology",
    "OntomeasureError",
    "OntomeasureWarning",
    "OptionError",
    "ReadError",
    "__version__",
    "load",
    "load_annotations",
]
