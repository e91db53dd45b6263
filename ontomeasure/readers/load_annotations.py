"""Loading annotations."""

from ontomeasure.annotations.builder import build
from ontomeasure.annotations.model import Annotations
from ontomeasure.ontology.model import Ontology
from ontomeasure.readers.formats import ANNOTATIONS
from ontomeasure.readers.source import PathLike, Source


def load_annotations(
    source: PathLike, ontology: Ontology, *, namespace: str | None = None, key: str = "id"
) -> Annotations:
    """Read entities and their terms. NOT and ND rows are dropped.

    Args:
        source: A file, or `example:genes`.
        ontology: The ontology that the terms belong to.
        namespace: The branch that entities are compared on, or "all". On GO the default is biological
            process; "BP", "MF" and "CC" are understood.
        key: "symbol" pools the ids that share a gene symbol into one entity.
    """
    return build(ANNOTATIONS.read(Source(source)), ontology, namespace, key)
