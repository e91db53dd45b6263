"""A plain table of entities and terms: a pair to a row, or an entity with a list of terms."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from ontomeasure.annotations.rows import Column, Rows
from ontomeasure.annotations.vocabulary import EVIDENCE_CODES, evidence_code
from ontomeasure.errors import OptionError
from ontomeasure.ragged import Ints, Ragged
from ontomeasure.readers.annotations.headed import roles
from ontomeasure.readers.cells import ID
from ontomeasure.readers.formats import ANNOTATIONS, ONTOLOGIES
from ontomeasure.readers.headings import is_absent, mostly, plain, stem, words
from ontomeasure.readers.numbers import is_blank
from ontomeasure.readers.source import ReadOptions, Source
from ontomeasure.readers.table import Table, lists_items, read_table, split_items

_ENTITIES = re.compile(
    r"case|patient|individual|proband|sample|subject|entity|gene|protein|uniprot|accession|locus|query"
    r"|disease|object|symbol|^id$"
)
_NEGATION = re.compile(r"NOT(?:[| ][a-z_]*)?")
_TRUE, _FALSE = {"true", "yes", "y", "1", "x", "not", "excluded"}, {"false", "no", "n", "0"}


@ANNOTATIONS.reader("plain table", lambda source: True, last_resort=True)
def read_plain(source: Source) -> Rows:
    if (other := ONTOLOGIES.find(source)) and not other.last_resort:
        raise source.error(f"this is an ontology ({other.name}), not annotations")
    known = lists_items(cache(source.options.is_term))
    table = read_table(source, known, source.options.columns or [], several=True)
    return table_rows(table, source.options, "table")


def table_rows(table: Table, options: ReadOptions, format: str) -> Rows:
    """Columns of qualifiers, evidence, frequencies and the like are used as in the published formats."""
    extras = roles(table.header)
    if options.columns is None:
        terms = _term_columns(table)
        entity = _entity_column(table, terms, extras)
    elif len(options.columns) >= 2:
        entity, *terms = map(table.find, options.columns)
    else:
        raise OptionError("columns must name the column of entities, then that of terms")
    others = [column for column in table.filled if column not in (entity, *terms)]
    if entity < terms[-1] and table.header and not any(table.header[terms[-1] + 1 :]):
        terms += _run_on(table, terms[-1])
    elif table.header:
        table.check_widths()
    absent = [column for column in others if is_absent(table.heading(column))]
    stated = [*terms, *(column for column in absent if table.hits(column))]

    origins, found, ends = _explode(table, stated, options)
    rows = Rows(table.name, format, Column.of(table.items(entity)).take(origins), found)
    for role, column in (_unnamed_roles(table, others) | extras).items():
        hpoa_only = role == "aspects" and "hpoid" not in map(plain, table.header)
        if role not in ("entities", "terms") and column in others and column not in stated and not hpoa_only:
            setattr(rows, role, Column.of(table.cells(column)).take(origins))
    negated = np.arange(len(origins)) >= ends[len(terms) - 1]
    for column in set(absent) - set(stated):
        negated |= _flags(table, column).take(origins).apply(_TRUE.__contains__)
    if negated.any():
        given = rows.qualifiers or Column.constant("", len(origins))
        rows.qualifiers = Column([*given.texts, "NOT"], np.where(negated, len(given.texts), given.codes))
    return rows


def _explode(table: Table, columns: Sequence[int], options: ReadOptions) -> tuple[Ints, Column, list[int]]:
    """Each term of the columns, the row that it is in, and how many terms there are after each column."""
    known, origins, terms = cache(options.is_term), [], []
    numbers: dict[str, int] = {}
    for column in columns:
        reaching = np.flatnonzero((table.rows.sizes > column) | (column == columns[0]))
        cells = Column.of(table.take(reaching).items(column))
        none = [""] * (column == columns[0])  # keeps an entity that has no term
        items = [
            none if is_blank(text) and not known(text) else split_items(text, known) for text in cells.texts
        ]
        lists = Ragged.from_lists([[numbers.setdefault(term, len(numbers)) for term in row] for row in items])
        lists = lists.take(cells.codes)
        origins.append(reaching[lists.owners()])
        terms.append(lists.indices)
    ends = np.cumsum(list(map(len, terms))).tolist()
    return np.concatenate(origins), Column(list(numbers), np.concatenate(terms)), ends


def _term_columns(table: Table) -> list[int]:
    if len(table.filled) < 2:
        raise table.error(
            "not annotations in a known format, nor a table with a column of entities and one of terms"
        )
    naming = [column for column in table.filled[:200] if table.hits(column)]
    if len(table.filled) == 2 and len(naming) != 1:
        return table.filled[1:]
    if not (naming := [column for column in naming if not is_absent(table.heading(column))]):
        raise table.error("no column holds terms of the ontology")
    if table.header and (column := roles(table.header).get("terms")) in naming:
        return [column]
    # A column of labels beside one of ids says the same again.
    columns = [column for column in naming if _prefixes(table, column)] or naming
    if not table.header:
        columns = [column for column in columns if column != table.filled[0]] or columns
        return sorted({*columns, *_run_on(table, columns[0])})
    columns = [column for column in columns if table.heading(column)] or columns
    stems = {stem(table.heading(column)) for column in columns}
    if len(stems) > 1:
        raise table.error(
            f"any of columns {table.describe(columns)} may hold the terms: "
            "give columns, the entity's first and then one or more of these"
        )
    return [n for n in table.filled if n in columns or stem(table.heading(n)) in stems - {""}]


def _run_on(table: Table, first: int) -> list[int]:
    """The later columns that carry on a list of terms, even those with only rare or unknown ones."""
    prefixes = _prefixes(table, first)

    def carries_on(column: int) -> bool:
        own = _prefixes(table, column)
        return bool(own & prefixes or not table.sampled(column) or (not prefixes and table.hits(column)))

    later = [column for column in table.filled if column > first]
    found = list(filter(carries_on, later))
    ragged = len({sum(map(bool, row)) for row in table.sample}) > 1
    return later if ragged and found[:1] == later[:1] and len(found) >= len(later) / 2 else found


def _prefixes(table: Table, column: int) -> set[str]:
    """How the ids in a column's sample start; none if it has no ids."""
    firsts = (re.split(r"[,;|\s]", cell, maxsplit=1)[0] for cell in table.sampled(column))
    return {re.split(r"\d", first, maxsplit=1)[0] for first in firsts if ID.fullmatch(first)}


def _entity_column(table: Table, terms: list[int], extras: dict[str, int]) -> int:
    taken = {column for role, column in extras.items() if role not in ("entities", "symbols", "names")}
    free = [column for column in table.filled if column not in terms and column not in taken]
    free = [column for column in free if not table.hits(column)] or free
    headed = [
        n for n in free if n == extras.get("entities") or _ENTITIES.search(" ".join(words(table.heading(n))))
    ]
    if len(headed) > 1 and (ids := [n for n in headed if "id" in words(table.heading(n))]):
        kind = words(table.heading(headed[0]))[:1]
        headed = [n for n in ids if words(table.heading(n))[:1] in (kind, ["id"])] or headed
    if len(free) == 1 or headed:
        return (headed or free)[0]
    named = [column for column in free if table.heading(column)]
    first = (named or free or [0])[0]
    # A column of species or databases comes first in many exports, and has fewer values than the entities.
    coarse = any(len(set(table.sampled(n))) > len(set(table.sampled(first))) for n in free if n < terms[0])
    if not free or first > terms[0] or coarse:
        raise table.error(
            "cannot tell which column holds the entities: give columns, the entity's and the term's"
        )
    return first


def _unnamed_roles(table: Table, columns: list[int]) -> dict[str, int]:
    """Negations and evidence codes are known by sight, whatever their heading."""
    found = {}
    for column in columns[:50]:
        if mostly(lambda cell: evidence_code(cell) in EVIDENCE_CODES, table.sampled(column)):
            found["evidence"] = column
        elif len(texts := set(table.cells(column))) < 40 and any(map(_NEGATION.fullmatch, texts)):
            found["qualifiers"] = column
    return found


def _flags(table: Table, column: int) -> Column:
    cells = list(map(str.lower, table.cells(column)))
    flags = Column.of(cells)
    for text in flags.texts:
        if text not in _TRUE | _FALSE and not is_blank(text):
            cause = f"column {table.describe([column])} should hold terms, or true and false; found {text!r}"
            raise table.error(cause, cells.index(text))
    return flags
