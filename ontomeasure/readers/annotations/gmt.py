"""Gene sets in GMT: a term, a description and the term's entities on each line."""

import re

from ontomeasure.annotations.rows import Column, Rows
from ontomeasure.readers.cells import Known
from ontomeasure.readers.formats import ANNOTATIONS
from ontomeasure.readers.source import Source

_CURIE = re.compile(r"(?<![A-Za-z])[A-Za-z]++[:_]\d{4,}+")
_NO_DESCRIPTION = re.compile(r"|na|https?://\S+", re.IGNORECASE)
_COLLECTION = re.compile(r"^(?:GO(?:BP|MF|CC)?|HP)_")


def _term(name: str, description: str, known: Known) -> str:
    """The id in either field; else the name, which MSigDB writes as GOBP_CELL_DEATH."""
    ids = [*_CURIE.findall(name)[::-1], *_CURIE.findall(description)]
    spellings = [*ids, name, _COLLECTION.sub("", name).replace("_", " ")]
    return next(filter(known, spellings), ids[0] if ids else name)


def gmt_fields(line: str) -> list[str]:
    return [] if line.startswith("#") else [field.strip() for field in line.rstrip().split("\t")]


def _recognises(source: Source) -> bool:
    """A table of terms and genes can look the same, so this asks for a sign that only GMT has."""
    known = source.options.is_term
    rows = [row for row in map(gmt_fields, source.head.split("\n")[:60]) if len(row) > 1]
    if source.options.columns is not None or not rows or any(map(known, rows[0][2:5])):
        return False
    if ".gmt" in map(str.lower, source.path.suffixes):
        return True
    if not known(_term(rows[0][0], rows[0][1], known)) or max(map(len, rows)) < 3:
        return False
    if known(rows[0][1]) and not known(_term(rows[0][0], "", known)):
        return False
    return len(set(map(len, rows))) > 2 or all(
        _NO_DESCRIPTION.fullmatch(row[1]) or known(row[1]) for row in rows
    )


@ANNOTATIONS.reader("GMT", _recognises)
def read_gmt(source: Source) -> Rows:
    entities: list[str] = []
    terms: list[str] = []
    for number, row in enumerate(map(gmt_fields, source.text().split("\n")), 1):
        if len(row) == 1 and row[0] and not source.options.is_term(_term(row[0], "", source.options.is_term)):
            raise source.error("expected a name, a description and members, split by tabs", number)
        if members := list(filter(None, row[2:])):
            entities += members
            terms += [_term(row[0], row[1], source.options.is_term)] * len(members)
    unweighted = Column.of(entities).map(
        lambda member: re.sub(r",\d\.\d+$", "", member)
    )  # Enrichr's TP53,1.0
    return Rows(source.name, "GMT", unweighted, Column.of(terms))
