"""Loading an ontology."""

from collections.abc import Iterable

from ontomeasure.ontology.builder import build
from ontomeasure.ontology.model import Ontology
from ontomeasure.readers.formats import ONTOLOGIES
from ontomeasure.readers.source import PathLike, Source


def load(source: PathLike, *, relations: Iterable[str] | None = None, root: bool = False) -> Ontology:
    """Read an ontology. The format is recognised by content, and compressed files are unpacked.

    Args:
        source: A file, a folder, or `example:go`, `example:owl` or `example:skos`.
        relations: The edges that make the hierarchy. By default is_a, and part_of between GO terms of one
            namespace.
        root: Add one artificial root above all others.
    """
    chosen = [relations] if isinstance(relations, str) else relations
    return build(ONTOLOGIES.read(Source(source)), chosen, root)
