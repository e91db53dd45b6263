"""Annotations that are already in memory: a mapping, or a data frame of any library."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import numpy as np

from ontomeasure.annotations.rows import Column, Rows
from ontomeasure.errors import OptionError, ReadError
from ontomeasure.readers.annotations.plain import table_rows
from ontomeasure.readers.cells import Cells, cell_text
from ontomeasure.readers.source import ReadOptions
from ontomeasure.readers.table import Table, lists_items, split_items


def read_object(data: Any, options: ReadOptions) -> Rows:
    if hasattr(data, "columns"):
        return _frame(data, options)
    if hasattr(data, "items"):  # a mapping or a pandas Series
        return _mapping(data, options)
    raise OptionError(f"annotations come from a path, a mapping or a data frame, not {type(data).__name__}")


def _text(value: Any) -> str:
    """A cell as text; a list becomes its items, split by tabs."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Iterable):
        return "\t".join(map(_text, value))
    return "" if type(value).__name__ == "NAType" else cell_text(value)


def _mapping(data: Mapping[Any, Any], options: ReadOptions) -> Rows:
    """Each value is a term, a collection of terms, or a mapping of terms to their frequencies."""
    entities: list[str] = []
    terms: list[str] = []
    frequencies: dict[int, str] = {}
    for entity, value in data.items():
        if isinstance(value, Mapping):
            frequencies |= enumerate(map(_text, value.values()), len(terms))
        several = isinstance(value, Iterable) and not isinstance(value, str | bytes)
        found = (list(map(_text, value)) if several else split_items(_text(value), options.is_term)) or [""]
        entities += [_text(entity).strip()] * len(found)
        terms += found
    shares = Column.of(frequencies.get(row, "") for row in range(len(terms))) if frequencies else None
    return Rows("the mapping", "mapping", Column.of(entities), Column.of(terms), frequencies=shares)


def _frame(frame: Any, options: ReadOptions) -> Rows:
    if hasattr(frame, "reset_index"):  # pandas, whose index may hold the entities
        if any(frame.index.names) or frame.index.dtype.kind not in "iu" or len(frame.columns) == 1:
            frame = frame.reset_index(
                drop=set(frame.index.names) <= set(frame.columns), allow_duplicates=True
            )
        names, series = frame.columns, [column.tolist() for _, column in frame.items()]
    elif hasattr(frame, "column_names"):
        names, series = frame.column_names, [column.to_pylist() for column in frame.columns]
    elif hasattr(frame, "get_columns"):
        names, series = frame.columns, [column.to_list() for column in frame.get_columns()]
    else:
        raise OptionError(f"a {type(frame).__name__} cannot be read: pass a pandas, polars or Arrow table")
    if not series or not series[0]:
        raise ReadError.at("the data frame", "there are no annotations")
    count, width = len(series[0]), len(series)
    flat = [""] * (count * width)
    for place, cells in enumerate(series):
        flat[place::width] = cells if set(map(type, cells)) == {str} else map(_text, cells)
    rows = Cells(flat, np.arange(count) * width, np.full(count, width), np.arange(count) + 1)
    table = Table("the data frame", list(map(str, names)), rows, cache(lists_items(options.is_term)))
    return table_rows(table, options, "data frame")
