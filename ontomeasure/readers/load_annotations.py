"""Loading annotations."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from ontomeasure.annotations.builder import build
from ontomeasure.annotations.filters import Choice, Filters, values
from ontomeasure.annotations.model import Annotations
from ontomeasure.errors import OptionError
from ontomeasure.files import PathLike
from ontomeasure.ontology.model import Ontology
from ontomeasure.readers.annotation_objects import read_object
from ontomeasure.readers.cache import cached
from ontomeasure.readers.formats import ANNOTATIONS
from ontomeasure.readers.source import ReadOptions, Source


def load_annotations(
    source: PathLike | Mapping[Any, Any] | Any,
    ontology: Ontology,
    *,
    namespace: str | None = None,
    key: str = "id",
    evidence: Choice = None,
    exclude_evidence: Choice = None,
    taxon: Choice = None,
    qualifier: Choice = None,
    subtree: Choice = None,
    aspect: Choice = None,
    columns: Sequence[str | int] | None = None,
    cache: bool = True,
) -> Annotations:
    """Read entities and their terms. NOT, ND and zero-frequency rows are dropped.

    Each filter takes one value or several, and `info()` counts the rows that it drops.

    Args:
        source: A file, a folder of phenopackets, `example:genes`, a mapping of entities to their terms, or
            a pandas, polars or Arrow table.
        ontology: The ontology that the terms belong to.
        namespace: The branch that entities are compared on, or "all". On GO the default is biological
            process; "BP", "MF" and "CC" are understood.
        key: "symbol" pools the ids that share a gene symbol into one entity.
        evidence: Keep only these evidence codes or ECO ids; "experimental" names GO's eleven such codes.
        exclude_evidence: Drop these, such as "IEA".
        taxon: Keep only these NCBI taxon ids. A gene2go file of several species needs it.
        qualifier: Keep only these relations, such as "involved_in".
        subtree: Keep only these terms and their descendants.
        aspect: The HPOA aspects to keep, or "all". The default is "P", the phenotypes.
        columns: In a plain table, the entity's column and then those of the terms, as headings or as numbers
            from 1. By default the content decides.
        cache: As for `load`.
    """
    if not isinstance(ontology, Ontology):
        raise OptionError(
            f"the second argument must be an ontology from load(), not {type(ontology).__name__}"
        )
    filters = Filters(
        namespace,
        values(evidence),
        values(exclude_evidence),
        values(taxon),
        values(qualifier),
        values(subtree, commas=False),
        values(aspect),
    )
    options = ReadOptions(
        columns=values(columns, commas=isinstance(columns, str)),
        taxa=filters.taxon,
        is_term=ontology.__contains__,
    )
    file = Source(source, options) if isinstance(source, str | os.PathLike) else None

    def read() -> tuple[Annotations, list[Path]]:
        rows = ANNOTATIONS.read(file) if file else read_object(source, options)
        if columns is not None and rows.format not in ("table", "data frame"):
            raise OptionError(f"{rows.source} ({rows.format}) is no plain table, so columns does not apply")
        return build(rows, ontology, filters, key), []

    given = {**asdict(filters), "key": key, "columns": options.columns}
    context = ontology.cache_key if cache and file and not file.is_folder else None
    annotations = replace(cached(read, [file], given, context or None), ontology=ontology)
    annotations.warn()
    return annotations
