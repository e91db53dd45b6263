"""Named sets of entities, and scored lists of terms."""

import re
from pathlib import Path
from unicodedata import normalize

from ontomeasure.readers.annotations.gmt import gmt_fields
from ontomeasure.readers.cells import Known
from ontomeasure.readers.headings import mostly, plain
from ontomeasure.readers.lists import item_column, read_items
from ontomeasure.readers.numbers import parse_numbers
from ontomeasure.readers.source import Source
from ontomeasure.readers.table import Table, read_table, split_items

# The headings that enrichment tools give their p-values, raw and corrected.
_P_VALUES = (
    re.compile(r"p|pval(ue)?s?|puncorrected"),
    re.compile(r"q|qval(ue)?s?|fdr|padj\w*|adj\w*p\w*|pfdr\w*"),
)


def read_sets(source: Source, known: Known, group: str | None = None) -> dict[str, list[str]]:
    """From GMT; from a table with the sets' names in the column `group`; or one list, named as its file."""
    if group is not None:
        return _read_groups(read_table(source, known, [group], several=True), known, group)
    if _is_gmt(source, known):
        return _read_gmt(source)
    return {Path(source.name.removesuffix(".gz")).stem: read_items(source, known)}


def _read_groups(table: Table, known: Known, group: str) -> dict[str, list[str]]:
    table.check_widths()
    names, sets, spellings = table.find(group), dict[str, list[str]](), dict[str, str]()
    members = table.items(_beside(table, names, "members"))
    for row, (name, cell) in enumerate(zip(table.cells(names), members, strict=True)):
        if not name:
            raise table.error(f"{cell!r} is in no set: column {table.describe([names])} is empty", row)
        if name != (first := spellings.setdefault(normalize("NFKC", name).casefold().rstrip("."), name)):
            raise table.error(
                f"{name!r} and {first!r} may be one set: spell them alike, or further apart", row
            )
        sets.setdefault(name, []).extend(filter(None, split_items(cell, known)))
    return sets


def _beside(table: Table, column: int, what: str) -> int:
    if not (others := [n for n in table.filled if n != column]):
        raise table.error(f"expected a column of {what} beside column {table.describe([column])}")
    return item_column(table, others, "a table of two columns")


def _is_gmt(source: Source, known: Known) -> bool:
    rows = [row for row in map(gmt_fields, source.head.split("\n")[:20]) if any(row)]
    return ".gmt" in map(str.lower, source.path.suffixes) or mostly(
        lambda row: len(row) > 3 and not known(row[1]) and mostly(known, row[2:20]),
        rows,  # type: ignore[arg-type]
    )


def _read_gmt(source: Source) -> dict[str, list[str]]:
    sets: dict[str, list[str]] = {}
    for number, row in enumerate(map(gmt_fields, source.text().split("\n")), 1):
        if not any(row):
            continue
        if len(row) < 2:
            raise source.error("expected a name, a description and members, split by tabs", number)
        name, *members = (cell.strip('"').strip() for cell in row[:1] + row[2:])
        members = [
            re.sub(r",\d\.\d+$", "", member) if "," in member else member for member in members if member
        ]
        if sets.setdefault(name, members) != members:
            raise source.error(f"there is already another set called {name!r}", number)
    return sets


def read_scored(
    source: Source, known: Known, column: str | None = None
) -> tuple[list[tuple[str, float | None]], str | None]:
    """Terms with their scores, and the heading of those: "p" for any p-values, None if there are no scores.

    The scores are in the column given, else one headed as p-values, else the only one with numbers.
    """
    table = read_table(source, known, [] if column is None else [column], several=False)
    numeric = [n for n in table.filled if table.is_numeric(n) and not table.hits(n)]
    if column is None and not numeric:
        return [(term, None) for term in read_items(source, known)], None
    table.check_widths()
    p_values = [n for heading in _P_VALUES for n in numeric if heading.fullmatch(plain(table.heading(n)))]
    found = p_values[:1] or numeric if column is None else [table.find(column)]
    if len(found) > 1:
        raise table.error(f"any of columns {table.describe(found)} may hold the scores: choose with --score")
    terms = table.items(_beside(table, found[0], "terms"))
    scores = parse_numbers(table.rows.column(found[0]), table.error).tolist()
    heading = "p" if found[0] in p_values else table.heading(found[0])
    return [row for row in zip(terms, scores, strict=True) if row[0]], heading
