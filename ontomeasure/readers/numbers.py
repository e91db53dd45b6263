"""Numbers as people and spreadsheets write them."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from ontomeasure.errors import ReadError
from ontomeasure.ragged import Floats

_BLANKS = frozenset(["", "-", ".", "?", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"])
_NUMBER = re.compile(r"[-+−]?(?:[.,]?\d(?>[\d.,]|[ \xa0\u202f]\d)*+(?:e[-+]?\d+)?|inf(?:inity)?)", re.I)
_GROUPING = re.compile(r"(?<=\d)[ \xa0\u202f](?=\d{3}(?!\d))")
_WITH_POINT = re.compile(r"[^,]*|[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")
_WITH_COMMA = re.compile(r"[^.]*|[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?")


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANKS


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def parse_numbers(cells: Sequence[str], error: Callable[[str, int], ReadError]) -> Floats:
    """A column's numbers, with NaN for blanks. `error` takes a cause and a row.

    The whole column decides whether a comma is a decimal mark.

    >>> parse_numbers(["1,250", "0,5", "n/a"], ReadError.at).tolist()
    [1.25, 0.5, nan]
    """
    try:
        if "_" not in "".join(cells):  # Python reads 1_2 as 12
            return np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        pass
    texts = {cell: _GROUPING.sub("", cell.strip().replace("−", "-")) for cell in cells}
    point, comma = ({cell: _number(text, mark) for cell, text in texts.items()} for mark in ".,")
    for cell in texts:
        if point[cell] is None and comma[cell] is None:
            raise error(f"{cell.strip()!r} is not a number", cells.index(cell))
    readings = [reading for reading in (point, comma) if None not in reading.values()]
    if len(readings) != 1 and (cell := next((cell for cell in texts if "," in cell), "")):
        cause = f"the comma in {cell.strip()!r} may mark decimals or thousands: write decimals with a point"
        raise error(cause, cells.index(cell))
    if not readings:
        cell = next(cell for cell in texts if point[cell] is None)
        raise error(f"{cell.strip()!r} is not a number", cells.index(cell))
    return np.fromiter(map(readings[0].__getitem__, cells), float, len(cells))


def _number(text: str, mark: str) -> float | None:
    if is_blank(text):
        return np.nan
    if not is_number(text) or not (_WITH_POINT if mark == "." else _WITH_COMMA).fullmatch(text):
        return None
    try:
        return float(text.replace("," if mark == "." else ".", "").replace(mark, "."))
    except ValueError:
        return None
