"""The small tables that users bring: items, pairs, values and queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ontomeasure.errors import OptionError, ReadError, listing
from ontomeasure.ragged import Floats, Ints
from ontomeasure.readers.cells import Known
from ontomeasure.readers.headings import is_absent, mostly, plain, stem
from ontomeasure.readers.numbers import is_blank, is_number, parse_numbers
from ontomeasure.readers.source import Source
from ontomeasure.readers.table import (
    Table,
    find_column,
    lists_items,
    read_table,
    refuse_rounded,
    split_items,
)


@dataclass(frozen=True, eq=False)
class PairTable:
    """Every column of a file of pairs, as written, and the two that hold the items."""

    source: str
    header: list[str]
    columns: list[list[str]]
    left: list[str]
    right: list[str]
    item_columns: tuple[int, int]
    lines: Ints

    def error(self, cause: str, row: int) -> ReadError:
        return ReadError.at(self.source, cause, int(self.lines[row]))


def read_items(source: Source, known: Known, column: str | None = None) -> list[str]:
    """The items of a list, or of one column of a table, given by its heading or its number from 1."""
    table = read_table(source, known, [] if column is None else [column], several=False)
    if column is None and len(table.rows) == 1 and not table.header:
        items = list(filter(None, table.rows.row(0)))  # a list typed on one line
        refuse_rounded(items, known, lambda cause, _: table.error(cause, 0))
        return [item for item in items if not is_number(item) or item.isdigit() or known(item)]
    table.check_widths()
    place = item_column(table, table.filled, "--column") if column is None else table.find(column)
    return list(filter(None, table.items(place)))


def read_pairs(source: Source, known: Known, columns: Sequence[str] | None = None) -> PairTable:
    """A pair to a row. `columns` are two headings or numbers from 1; by default the content decides."""
    table, pair = find_pairs(source, known, columns)
    return pair_table(table, pair, table.width)


def find_pairs(source: Source, known: Known, columns: Sequence[str] | None) -> tuple[Table, tuple[int, int]]:
    if columns is not None and len(columns) != 2:
        raise OptionError(f"columns must name two columns, not {listing(columns) or 'none'}")
    table = read_table(source, known, columns or [], several=True)
    table.check_widths()
    left, right = _pair_columns(table) if columns is None else map(table.find, columns)
    return table, (left, right)


def pair_table(table: Table, pair: tuple[int, int], width: int) -> PairTable:
    left, right = pair
    invented = {left: "a", right: "b"}
    header = [table.heading(n) or invented.get(n, f"column{n + 1}") for n in range(width)]
    cells = [table.rows.column(column) for column in range(width)]
    return PairTable(table.name, header, cells, table.items(left), table.items(right), pair, table.rows.lines)


def read_values(source: Source, known: Known) -> list[tuple[str, float]]:
    """An item and a number to a row. A blank, such as NA, is NaN."""
    table = read_table(source, known, several=True)
    table.check_widths()
    if len(filled := table.filled) < 2:
        raise table.error("expected a column of items and one of numbers, found one column")
    numeric = [column for column in filled if table.is_numeric(column)]
    named = [n for n in numeric if plain(table.heading(n)) in ("ic", "informationcontent")] or [
        n for n in numeric if plain(table.heading(n)) in ("value", "count", "frequency")
    ]
    others = [column for column in filled if column not in (named or numeric)]
    item = item_column(table, others, "a table of two columns") if others else filled[0]
    values = named or [column for column in numeric if column != item] or [n for n in filled if n != item]
    if len(values) != 1:
        found = f"found columns {table.describe(values)}" if values else "found none"
        raise table.error(f"expected one column of numbers beside the items, {found}")
    numbers = parse_numbers(table.rows.column(values[0]), table.error)
    return list(zip(table.items(item), numbers.tolist(), strict=True))


def read_numbers(table: PairTable, column: str | None = None) -> Floats:
    """The ratings: the column given, else one called score, rating or label, else the only numeric one."""
    if column is not None:
        found = [find_column(table.source, table.header, len(table.header), column)]
    else:
        others = [n for n in range(len(table.header)) if n not in table.item_columns]
        numeric = [n for n in others if _is_numeric(table.columns[n])]
        named = (
            [n for n in numeric if plain(table.header[n]) == name] for name in ("score", "rating", "label")
        )
        found = next(filter(None, named), numeric)
    if len(found) != 1:
        choices = listing((repr(table.header[n]) for n in found), 12)
        cause = f"name the column of ratings, one of {choices}" if found else "no column holds ratings"
        raise ReadError.at(table.source, cause)
    return parse_numbers(table.columns[found[0]], table.error)


def read_queries(source: Source, known: Known) -> dict[str, list[str]]:
    """A query to a line, under the name in its first column. Lines of one name are pooled.

    A query with no name is called after its item if it has only one, else after its line.
    """
    known = cache(known)
    table = read_table(source, lists_items(known), several=False)
    named, places = query_columns(table, known)
    queries: dict[str, list[str]] = {}
    for number, line in enumerate(table.rows.lines.tolist()):
        row = table.rows.written(number)
        cells = row if places is None else [row[n] if n < len(row) else "" for n in places]
        items = split_items(table.rows.separator.replace(" ", "\t").join(cells[named:]), known)
        refuse_rounded(items, known, table.take(np.full(len(items), number)).error)
        name = cells[0].strip() if named else items[0] if len(items) == 1 else ""
        queries.setdefault(name or f"line {line}", []).extend(items)
    return {name: list(dict.fromkeys(items)) for name, items in queries.items()}


def _is_numeric(cells: list[str]) -> bool:
    sample = map(str.strip, cells[:: len(cells) // 100 + 1])
    return mostly(is_number, [cell for cell in sample if not is_blank(cell)])


def item_column(table: Table, columns: Sequence[int], remedy: str) -> int:
    best = [group[0] for group in table.likeliest([[column] for column in columns])]
    if len(best) > 1:
        raise table.error(f"any of columns {table.describe(best)} may hold the items: choose with {remedy}")
    return best[0]


def _pair_columns(table: Table) -> Sequence[int]:
    filled = table.filled
    if len(filled) < 2:
        raise table.error("expected two columns of items, split by tabs, commas or semicolons; found one")
    if len(filled) == 2:
        return filled
    alike: dict[str, list[int]] = {}
    for column in filter(table.heading, filled):
        alike.setdefault(stem(table.heading(column)), []).append(column)
    twins = [group for group in alike.values() if len(group) == 2]
    naming = [column for column in filled if table.hits(column)]
    texts = [column for column in filled if not table.is_numeric(column)]
    best = table.likeliest([group for group in twins if len(naming) < 2 or set(group) & set(naming)])
    if len(best) == 1 and (set(best[0]) & set(texts + naming)):
        return best[0]
    singles = [group[0] for group in table.likeliest([[column] for column in naming])]
    for found in (naming, singles, texts if len(naming) < 2 else []):
        if len(found) == 2:
            return found
    raise table.error(f"cannot tell which two of columns {table.describe(filled)} to pair: use --columns A,B")


def query_columns(table: Table, known: Known) -> tuple[bool, list[int] | None]:
    """Whether the queries have names, and the columns to read, the name first; None means all."""
    filled = table.filled
    if len(filled) < 2:
        return False, None
    if table.header:
        present = [column for column in filled if not is_absent(table.heading(column))]
        several = [n for n in present if any(len(split_items(cell, known)) > 1 for cell in table.sampled(n))]
        best = table.likeliest([[n] for n in [n for n in several if table.hits(n)] or present or filled])
        stems = {stem(table.heading(group[0])) for group in best} - {""} or {""}
        if len(stems) > 1 and len(filled) > 2:
            columns = table.describe(group[0] for group in best)
            raise table.error(f"any of columns {columns} may hold the queries: keep only one of them")
        last = max((group[0] for group in best), key=lambda column: (bool(table.heading(column)), column))
        chosen = stem(table.heading(last))
        like = [n for n in filled if (stem(table.heading(n)) == chosen if table.heading(n) else n >= last)]
        names = [column for column in present if column not in like and not table.hits(column)]
        names = [column for column in names if table.heading(column)] or [n for n in present if n not in like]
        return bool(names), names[:1] + like
    rows = [row for row in table.sample if any(row[1:])]
    prefixes = {cell.split(":")[0] for row in rows for cell in row[1:] if ":" in cell}
    first = [row[0] for row in rows]
    typed_as_items = mostly(lambda cell: ":" in cell and cell.split(":")[0] in prefixes, first)
    lists_follow = any(len(split_items(row[1], known)) > 1 for row in rows) and not any(
        len(split_items(cell, known)) > 1 for cell in first
    )
    unknown = not mostly(table.known, first) and not any(map(table.known, first[:1] + first[-1:]))
    return bool(rows) and not typed_as_items and (unknown or lists_follow), None
