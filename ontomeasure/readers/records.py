"""A table of records: a row for each thing, and a headed column for each of its attributes."""

import re
from functools import cache
from typing import Any

import numpy as np

from ontomeasure.errors import OptionError, ReadError, warn
from ontomeasure.ragged import Floats
from ontomeasure.readers.cells import ID, Cells, Known, cell_text, is_workbook, read_cells
from ontomeasure.readers.headings import TOP, mostly, plain
from ontomeasure.readers.numbers import is_number, parse_numbers
from ontomeasure.readers.source import Source
from ontomeasure.readers.table import Table

_TOTALS = ("total", "totals", "grandtotal", "sum")
_QUANTITY = re.compile(r"([-+−]?)([$€£¥]?) ?(\d[\d.,]*+)\s?([$€£¥%]|°?[^\W\d]+(?:/[^\W\d]+)?|)")
_DECIMAL = re.compile(r"[-+]?\d+([.,])(?:\d{1,2}|\d{4,})")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def read_records(source: Source, known: Known) -> Table:
    """The header is the first row that is about as full as the others; rows above it are titles."""
    known = cache(known)

    def names_items(cell: str) -> bool:
        return known(cell) or all(map(known, re.split("[,;|]", cell)))

    several = not is_workbook(source) and bool(
        re.match(r"\s*[^\n]*[,;]", source.head)
    )  # no heading is a list
    rows, comments = read_cells(source, names_items, several=several).without_blanks(known)
    if len(rows) < 2:
        raise source.error("the table has no rows of data")
    filled = [sum(map(bool, rows.row(number))) for number in range(min(len(rows), 2 * TOP))]
    start = next(n for n, count in enumerate(filled) if count >= max(max(filled) - 1, min(max(filled), 2)))
    table = Table(source.name, rows.row(start), rows.take(slice(start + 1, None)), known)
    above = comments.take(comments.lines < rows.lines[start])
    if len(above) and len(remark := above.row(len(above) - 1)) == len(table.header) > 1 and _data_cell(table):
        table = Table(
            source.name, [remark[0].lstrip("# "), *remark[1:]], rows.take(slice(start, None)), known
        )
    if not len(table.rows):
        raise source.error("the table has no rows of data")
    if cell := _data_cell(table):
        cause = f"the table needs a header that names its columns, and {cell!r} looks like data"
        raise source.error(cause, int(rows.lines[start]))
    table.check_widths()
    return _only_records(table)


def _data_cell(table: Table) -> str:
    """A heading that is like the cells below it, if there is one. A year is a heading."""
    for place, heading in enumerate(table.header):
        below = [row[place] for row in table.sample if place < len(row) and row != table.header]
        if is_number(heading):
            is_data = not (heading.isdigit() and 1900 < int(heading) < 2100) or heading in below
        else:
            is_data = heading in below or bool(
                ID.fullmatch(heading) and mostly(ID.fullmatch, below) and table.known(heading)
            )
        if heading and is_data:
            return heading
    return ""


def _only_records(table: Table) -> Table:
    """Files that are joined end to end each bring their header, and a spreadsheet may end in totals."""
    kept = np.array([table.rows.row(n) != table.header for n in range(len(table.rows))])
    table = table.take(kept)
    if len(table.rows) > 1 and any(plain(cell) in _TOTALS for cell in table.rows.row(len(table.rows) - 1)):
        columns = (read_quantities(table, column) for column in table.filled if table.is_numeric(column))
        if any(np.isclose(values[-1], np.nansum(values[:-1]), rtol=0.01) for values in columns):
            warn(f"{table.name}, line {table.rows.lines[-1]}: left out the row of totals")
            return table.take(np.arange(len(table.rows) - 1))
    return table


def is_quantity(cell: str) -> bool:
    """A number, with or without a currency before it or a unit after it."""
    return is_number(cell) or is_number(_number_and_unit(cell)[0])


def _number_and_unit(cell: str) -> tuple[str, str]:
    found = None if is_number(cell) else _QUANTITY.fullmatch(cell)
    return (found[1] + found[3], found[2] + found[4]) if found else (cell, "")


def read_quantities(table: Table, column: int) -> Floats:
    """A column of numbers in one unit, NaN for blanks. The other columns may tell what 1,250 means."""

    def error(cause: str, row: int) -> ReadError:
        return table.error(f"{table.heading(column) or f'column {column + 1}'}: {cause}", row)

    cells, units = zip(*map(_number_and_unit, table.cells(column)), strict=True)
    if len(kinds := list(dict.fromkeys(filter(None, units)))) > 1:
        cause = f"{kinds[1]!r} is another unit than {kinds[0]!r}: use one, or take the column as categorical"
        raise error(cause, units.index(kinds[1]))
    marks = {found[1] for row in table.sample for found in map(_DECIMAL.fullmatch, row) if found}
    hint = [f"0{marks.pop()}5"] if len(marks) == 1 and any(map(_GROUPED.fullmatch, cells)) else []
    values = parse_numbers([*cells, *hint], error)[: len(cells)]
    if np.isinf(values).any():
        raise error("an infinite value has no distance", int(np.isinf(values).argmax()))
    return values


def as_records(columns: Any, known: Known) -> Table:
    """From a data frame, whose index names the rows, or a mapping from headings to columns."""
    header, cells = [], []
    if hasattr(columns, "columns") and hasattr(columns, "notna"):
        if columns.index.name or columns.index.dtype.kind != "i":
            header, cells = ["index"], [list(map(cell_text, columns.index))]
        columns = columns.astype(object).where(columns.notna(), None)
    if not hasattr(columns, "items"):
        raise OptionError(
            f"a table is a file, a data frame or a mapping of columns, not {type(columns).__name__}"
        )
    for heading, column in columns.items():
        if isinstance(column, str) or not hasattr(column, "__iter__"):
            raise OptionError(f"the column {heading!r} must be a list of cells, not {type(column).__name__}")
        header.append(str(heading))
        cells.append(
            ["|".join(map(str, c)) if isinstance(c, list | tuple | set) else cell_text(c) for c in column]
        )
    if len(lengths := sorted(set(map(len, cells)))) != 1 or not lengths[0]:
        raise OptionError(f"the columns must have cells, and equally many: they have {lengths}")
    return Table("the table", header, Cells.of(list(zip(*cells, strict=True))), cache(known))
