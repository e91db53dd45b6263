"""A table of queries with a column, headed as excluded, that lists terms or marks the row's own."""

from functools import cache

from ontomeasure.readers.cells import Known
from ontomeasure.readers.headings import is_absent
from ontomeasure.readers.lists import query_columns, read_queries
from ontomeasure.readers.numbers import is_blank
from ontomeasure.readers.source import Source
from ontomeasure.readers.table import lists_items, read_table, split_items

_YES = {"true", "yes", "y", "x", "1", "not", "excluded", "absent"}
_NO = {"false", "no", "n", "0", "observed", "present"}


def read_with_exclusions(source: Source, known: Known) -> dict[str, tuple[list[str], list[str]]]:
    """Each query's items, and the terms that it rules out."""
    known = cache(known)
    queries = {name: (items, list[str]()) for name, items in read_queries(source, known).items()}
    table = read_table(source, lists_items(known), several=False)
    named, places = query_columns(table, known)
    if places is None:
        return queries
    for column in [n for n in table.filled if is_absent(table.heading(n)) and n not in places]:
        rows = zip(table.rows.lines.tolist(), table.cells(column), *map(table.cells, places), strict=True)
        for line, cell, *cells in rows:
            if is_blank(cell) or cell.lower() in _NO:
                continue
            own = split_items("\t".join(cells[named:]), known)
            items, excluded = queries[
                (cells[0] if named else own[0] if len(own) == 1 else "") or f"line {line}"
            ]
            if cell.lower() in _YES:
                items[:] = [item for item in items if item not in own]
            excluded += own if cell.lower() in _YES else split_items(cell, known)
    return queries
