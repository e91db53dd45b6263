"""GO Annotation Files, versions 1.0 to 2.2."""

import re

from ontomeasure.annotations.rows import Rows
from ontomeasure.readers.columns import read_columns
from ontomeasure.readers.formats import ANNOTATIONS
from ontomeasure.readers.source import Source

_VERSION = re.compile(r"^!\s*gaf-version", re.MULTILINE | re.IGNORECASE)
_ROW = re.compile(
    r"^(?:[^\t\n]*\t){4} *\w+:\S+ *\t[^\t\n]*\t *[A-Za-z]{2,3} *(?:\t[^\t\n]*){6}", re.MULTILINE
)
_DATE = re.compile(r"^!\s*(?:date[- ])?generated:[ \t]*([^\t\n]+)", re.MULTILINE | re.IGNORECASE)


def is_negated(qualifier: str) -> bool:
    return "NOT" in re.split(r"[|\s]", qualifier.upper())


@ANNOTATIONS.reader("GAF", lambda source: _VERSION.search(source.head) or _ROW.search(source.head))
def read_gaf(source: Source) -> Rows:
    entities, symbols, qualifiers, terms, evidence, names = read_columns(
        source, [1, 2, 3, 4, 6, 9], fields=15, comment="!"
    )
    date = _DATE.search(source.head)
    return Rows(
        source.name,
        "GAF",
        entities,
        terms,
        release=date[1].strip() if date else "",
        symbols=symbols,
        names=names,
        dropped={
            "NOT": qualifiers.apply(is_negated),
            "ND": evidence.apply(lambda code: code.upper() == "ND"),
        },
    )
