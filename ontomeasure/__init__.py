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
from ontomeasure.measures.build import measure
from ontomeasure.measures.declaration import Declaration, declare, list_measures
from ontomeasure.measures.measure import Measure
from ontomeasure.measures.results import Hit, Matrix
from ontomeasure.measures.search import search
from ontomeasure.ontology.model import Ontology
from ontomeasure.output.matrices import write_matrix
from ontomeasure.readers.load_annotations import load_annotations
from ontomeasure.readers.load_ontology import load
from ontomeasure.version import __version__

__all__ = [
    "Annotations",
    "Declaration",
    "Hit",
    "LimitError",
    "Matrix",
    "Measure",
    "MissingItemError",
    "Ontology",
    "OntomeasureError",
    "OntomeasureWarning",
    "OptionError",
    "ReadError",
    "__version__",
    "declare",
    "list_measures",
    "load",
    "load_annotations",
    "measure",
    "search",
    "write_matrix",
]
