"""The loops. Each is plain Python that Numba compiles as it stands.

A table has one row for each term and one column, or lane, for each query of a block, so that the innermost
loops run over lanes and become vector instructions. Row 0 of a table holds the fold's neutral value.
"""

from typing import Any

import numpy as np

from ontomeasure.engine.jit import Kernel
from ontomeasure.ragged import Floats, Ints

# How values are folded: the sum of products, the least of sums, the greatest of sums.
SUM, MIN, MAX = range(3)
UFUNCS: dict[int, np.ufunc] = {SUM: np.add, MIN: np.minimum, MAX: np.maximum}
NEUTRAL = {SUM: 0.0, MIN: np.inf, MAX: -np.inf}


def _step(fold: int, total: Any, value: Any, weight: Any) -> Any:
    if fold == SUM:
        return total + value * weight
    return min(total, value + weight) if fold == MIN else max(total, value + weight)


def _make_sweep(fold: int) -> Kernel:
    def sweep(
        out: Floats, order: Ints, table: Floats, slots: Ints, indptr: Ints, sources: Ints, weights: Floats
    ) -> None:
        """Row `order[i]` of `out` becomes the fold of the table rows `slots[sources[k]]`, for k in row i.

        `out` may be the table itself, so a row can build on earlier ones. Slot 0 is skipped.
        """
        unit = out.dtype.type(fold == SUM)
        rows, factors = np.zeros(68, np.uint32), np.empty(68, out.dtype)
        neutral = table[0, 0]
        for i in range(len(order)):
            target = np.uint32(order[i])
            for lane in range(out.shape[1]):
                out[target, lane] = neutral
            for start in range(indptr[i], indptr[i + 1], 64):
                count = np.uint32(0)
                for k in range(np.uint64(start), np.uint64(min(start + 64, indptr[i + 1]))):
                    rows[count] = slot = slots[np.uint32(sources[k])]
                    factors[count] = weights[k] if len(weights) else unit
                    count = np.uint32(count + np.uint32(slot != 0))
                for pad in range(3):
                    rows[count + pad], factors[count + pad] = 0, unit
                for j in range(0, count, 4):  # four rows at a time spares three loads and stores in four
                    a, b, c, d = rows[j], rows[j + 1], rows[j + 2], rows[j + 3]
                    wa, wb, wc, wd = factors[j], factors[j + 1], factors[j + 2], factors[j + 3]
                    for lane in range(out.shape[1]):
                        total = _step(fold, out[target, lane], table[a, lane], wa)
                        total = _step(fold, total, table[b, lane], wb)
                        total = _step(fold, total, table[c, lane], wc)
                        out[target, lane] = _step(fold, total, table[d, lane], wd)

    return Kernel(sweep, _step)


def _make_merge(fold: int) -> Kernel:
    def merge(
        out: Floats,
        left: Ints,
        right: Ints,
        a: tuple[Ints, Ints, Floats],
        b: tuple[Ints, Ints, Floats],
    ) -> None:
        """Fold into `out[i]` the values of the members that row `left[i]` of a and `right[i]` of b share."""
        (a_indptr, a_members, a_values), (b_indptr, b_members, b_values) = a, b
        kind = out.dtype.type
        unit = kind(fold == SUM)
        for i in range(len(out)):
            j, a_end = np.uint64(a_indptr[left[i]]), np.uint64(a_indptr[left[i] + 1])
            k, b_end = np.uint64(b_indptr[right[i]]), np.uint64(b_indptr[right[i] + 1])
            total = out[i]
            while j < a_end and k < b_end:
                ours, theirs = a_members[j], b_members[k]
                if ours == theirs:
                    value = kind(a_values[j]) if len(a_values) else unit
                    total = _step(fold, total, value, kind(b_values[k]) if len(b_values) else unit)
                j += np.uint64(ours <= theirs)
                k += np.uint64(ours >= theirs)
            out[i] = total

    return Kernel(merge, _step)


SWEEP = {fold: _make_sweep(fold) for fold in UFUNCS}
MERGE = {fold: _make_merge(fold) for fold in UFUNCS}


@Kernel
def seed(
    table: Floats,
    slots: Ints,
    first: int,
    unit: float,
    places: Ints,
    queries: Ints,
    rows: tuple[Ints, Ints, Floats],
) -> None:
    """Give each member of the queries a table row, from `first` on, that holds its value in their lanes.

    `places[member]` says where in `slots` to note that row; it is negative if the member is not needed.
    """
    indptr, members, values = rows
    for lane in range(len(queries)):
        for k in range(indptr[queries[lane]], indptr[queries[lane] + 1]):
            place = places[members[k]]
            if place >= 0:
                if slots[place] == 0:
                    slots[place] = first
                    for other in range(table.shape[1]):
                        table[first, other] = table[0, other]
                    first += 1
                table[slots[place], lane] = values[k] if len(values) else unit


@Kernel
def transpose(out: Floats, table: Floats, rows: Ints) -> None:
    """`out[lane, j] = table[rows[j], lane]`. Eight lanes at a time keeps both sides in cache."""
    lanes = len(out)
    for start in range(0, lanes - 7, 8):
        for j in range(len(rows)):
            row = np.uint32(rows[j])
            for offset in range(8):
                out[np.uint64(start + offset), j] = table[row, np.uint64(start + offset)]
    for lane in range(lanes - lanes % 8, lanes):
        for j in range(len(rows)):
            out[lane, j] = table[np.uint32(rows[j]), lane]
