"""A table of records: a row for each thing, and a headed column for each of its attributes."""

from functools import cache
from typing import Any

import numpy as np

from ontomeasure.errors import OptionError
from ontomeasure.readers.cells import ID, Cells, Known, cell_text, read_cells
from ontomeasure.readers.headings import TOP, mostly
from ontomeasure.readers.numbers import is_number
from ontomeasure.readers.source import Source
from ontomeasure.readers.table import Table


def read_records(source: Source, known: Known) -> Table:
    """The header is the first row that is about as full as the others; rows above it are titles."""
    known = cache(known)
    rows, comments = read_cells(source, known, several=False).without_blanks(known)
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
    return _without_repeated_header(table)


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


def _without_repeated_header(table: Table) -> Table:
    """Files that are joined end to end each bring their header."""
    first = table.header[0]
    again = [
        n for n, cell in enumerate(table.cells(0)) if cell == first and table.rows.row(n) == table.header
    ]
    return table.take(np.delete(np.arange(len(table.rows)), again)) if again else table


def as_records(columns: Any, known: Known) -> Table:
    """From a data frame, or a mapping from headings to columns. A cell may be a list of terms."""
    if hasattr(columns, "to_dict") and hasattr(columns, "isna"):
        named = columns if type(columns.index).__name__ == "RangeIndex" else columns.reset_index()
        columns = named.astype(object).where(named.notna(), None)
    if not hasattr(columns, "items"):
        raise OptionError(
            f"a table is a file, a data frame or a mapping of columns, not {type(columns).__name__}"
        )
    header, cells = [], []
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
