"""A plain table as people save it, and the search for the columns that matter in it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from ontomeasure.errors import OptionError, ReadError, listing, unknown_option
from ontomeasure.ragged import Ints
from ontomeasure.readers.cells import ID, Cells, Known, read_cells
from ontomeasure.readers.headings import find_header, mostly, plain, words
from ontomeasure.readers.numbers import is_blank, is_number
from ontomeasure.readers.source import Source

_SAMPLE = 100
_EXPONENT = re.compile(r"\n *(\d(?:[.,]\d+)?[Ee]\+\d\d) *(?=\n)")
_LONG_ID = re.compile(r"\n *(\d{16,18}) *(?=\n)")


@dataclass(frozen=True, eq=False)
class Table:
    """The rows of data, under their header; that is [] if there is none."""

    name: str
    header: list[str]
    rows: Cells
    known: Known

    def error(self, cause: str, row: int | None = None) -> ReadError:
        return ReadError.at(self.name, cause, None if row is None else int(self.rows.lines[row]))

    @cached_property
    def sample(self) -> list[list[str]]:
        """Rows from all over the table."""
        spread = np.linspace(0, len(self.rows) - 1, min(len(self.rows), _SAMPLE))
        return [self.rows.row(row) for row in spread.round().astype(int).tolist()]

    @cached_property
    def width(self) -> int:
        """The number of columns, not counting empty ones at the end."""
        named = [place for place, heading in enumerate(self.header) if heading]
        return max([*named, *self.filled], default=-1) + 1

    @cached_property
    def filled(self) -> list[int]:
        """The columns that hold something."""
        rows, filled = self.rows, []
        for column in range(int(rows.sizes.max(initial=0))):
            if column >= rows.sizes.min():
                rows = rows.take(rows.sizes > column)
            if any(rows.flat[start + column].strip() for start in rows.starts):
                filled.append(column)
        return filled

    def take(self, rows: Ints) -> "Table":
        return replace(self, rows=self.rows.take(rows))

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def cells(self, column: int) -> list[str]:
        """A column without stray spaces."""
        return list(map(str.strip, self.rows.column(column)))

    def sampled(self, column: int) -> list[str]:
        return [row[column] for row in self.sample if column < len(row) and not is_blank(row[column])]

    def is_numeric(self, column: int) -> bool:
        return mostly(is_number, self.sampled(column))

    def describe(self, columns: Iterable[int]) -> str:
        return listing((repr(self.heading(n)) if self.heading(n) else n + 1 for n in columns), 12)

    def find(self, column: str | int) -> int:
        """The place of a column given by its heading or by its number from 1."""
        return find_column(self.name, self.header, self.width, column)

    def check_widths(self) -> None:
        """Refuse a row with a cell too many: its cells may have slipped into the wrong columns."""
        sizes = self.rows.sizes
        if not self.header and self.rows.separator == "\t":
            return
        usual = len(self.header) or int(np.bincount(sizes).argmax())
        for row in np.flatnonzero(sizes > usual).tolist():
            if any(self.rows.row(row)[usual:]):
                advice = f"put quotes around a cell that holds {self.rows.separator!r}"
                raise self.error(f"expected {usual} cells, found {sizes[row]}: {advice}", row)

    def items(self, column: int) -> list[str]:
        """A column of ids or names. Refuses ids that a spreadsheet has rounded."""
        cells = self.cells(column)
        refuse_rounded(cells, self.known, self.error)
        return cells

    def hits(self, column: int) -> int:
        """How many different items the sample of a column names. A small number is taken for a number."""
        cells = set(self.sampled(column))
        if self.is_numeric(column) and "id" not in words(self.heading(column)):
            whole = all(cell.isdigit() for cell in cells if is_number(cell))
            cells = {cell for cell in cells if whole and len(cell) > 2}
        return sum(map(self.known, cells))

    def likeliest(self, groups: Sequence[Sequence[int]]) -> list[Sequence[int]]:
        """The groups of columns that name most items. Ids are preferred to the labels beside them."""
        hits = [sum(map(self.hits, group)) for group in groups]
        best = [place for place, count in enumerate(hits) if count >= 0.3 * max(hits)]
        preferences: list[Callable[[int], bool]] = [
            lambda column: "id" in words(self.heading(column)),
            lambda column: not self.is_numeric(column),
            lambda column: mostly(ID.fullmatch, self.sampled(column)),
        ]
        for preferred in preferences if any(hits) else preferences[1:2]:
            fewer = [place for place in best if all(map(preferred, groups[place]))]
            if any(hits[place] >= 0.7 * max(hits) for place in fewer):
                best = fewer
        return [groups[place] for place in best]


def read_table(source: Source, known: Known, names: Sequence[str | int] = (), *, several: bool) -> Table:
    """Read a text table or a workbook.

    Args:
        known: Whether a cell names an item. It is asked about a sample only.
        names: The columns that the user named, which settle which row is the header.
        several: The table must have more than one column.
    """
    known = cache(known)
    rows, comments = read_cells(source, known, several=several).without_blanks(known)
    header, start = find_header(rows, comments, known, headings_among(names))
    if start == len(rows):
        raise source.error("the table has no rows of data")
    return Table(source.name, header, rows.take(slice(start, None)), known)


def headings_among(columns: Sequence[str | int]) -> list[str]:
    return [str(column) for column in columns if not str(column).strip().isdecimal()]


def find_column(file: str, header: Sequence[str], width: int, column: str | int) -> int:
    name = str(column).strip()
    if name.isdecimal():
        if not 1 <= int(name) <= width:
            raise OptionError(f"{file}: there is no column {name}; they are numbered 1 to {width}")
        return int(name) - 1
    for spelling in (str.strip, plain):
        found = [place for place, heading in enumerate(header) if spelling(heading) == spelling(name)]
        if len(found) > 1:
            raise OptionError(f"{file}: {len(found)} columns are called {name!r}; give a number")
        if found:
            return found[0]
    advice = "" if header else " No header has that name, so give the column's number."
    raise OptionError(f"{file}: {unknown_option('column', name, list(filter(None, header)))}{advice}")


def refuse_rounded(cells: list[str], known: Known, error: Callable[[str, int], ReadError]) -> None:
    """A spreadsheet keeps 15 digits of a number, and writes the rest as an exponent or as zeros."""
    if "+" not in "".join(cells) and max(map(len, cells), default=0) <= 16:
        return
    text = "\n".join(["", *dict.fromkeys(cells), ""])
    long = _LONG_ID.findall(text)
    zeroed = [cell for cell in long if len(cell) > 16] if not any(int(cell[15:]) for cell in long) else []
    for cell in _EXPONENT.findall(text) + zeroed:
        if not known(cell):
            cause = f"{cell!r} is a long id that a spreadsheet has rounded: enter the ids again, as text"
            raise error(cause, cells.index(cell))


def split_items(cell: str, known: Known) -> list[str]:
    """The items of a cell that may list several. A label keeps its own commas.

    >>> split_items("oak, white, elm; EX:1 EX:2", {"oak, white", "oak", "elm"}.__contains__)
    ['oak, white', 'elm', 'EX:1', 'EX:2']
    """
    pieces = re.split(r"([\t\n;|,])", cell)
    items, start = [], 0
    while start < len(pieces):
        end = start + 1
        if not ID.fullmatch(pieces[start].strip()):
            ends = range(min(len(pieces), start + 15), end, -2)
            end = next((stop for stop in ends if known("".join(pieces[start:stop]).strip())), end)
        item = "".join(pieces[start:end]).strip()
        ids = item.split()
        items += ids if all(map(ID.fullmatch, ids)) and (len(ids) < 2 or not known(item)) else [item]
        start = end + 1
    return items


def lists_items(known: Known) -> Known:
    """Whether a cell is a list of items, of which the first is known and the rest look like it."""

    def test(cell: str) -> bool:
        items = split_items(cell, known)
        return bool(items) and known(items[0]) and all(ID.fullmatch(item) or known(item) for item in items)

    return lambda cell: known(cell) or test(cell)
