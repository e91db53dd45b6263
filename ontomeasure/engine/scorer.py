"""Scoring numbered items by a formula over statistics."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from ontomeasure.engine.formula import Expr, Formula, OnePair
from ontomeasure.engine.kernels import transpose
from ontomeasure.engine.runner import Runner, Workspace, blocks
from ontomeasure.engine.statistics import Same
from ontomeasure.ragged import Floats, Ints, Mask

TILE_CELLS = 1 << 16
"""A formula's intermediate values for this many pairs stay in the processor's cache."""

Tiler: TypeAlias = Callable[[Ints, Floats | None], Iterator[tuple[int, Floats]]]
"""Scores a block of left items against prepared columns, giving each tile with the place of its first column.

A tile has a row for each column and a lane for each item. It is part of the table given, or else reused.
"""


class Scorer(Protocol):
    """All that the verbs need of a measure."""

    @property
    def one(self) -> OnePair: ...

    def pairs(self, left: Ints, right: Ints, runner: Runner) -> Floats:
        """The score of each aligned pair, in float64."""

    def fill(self, out: Floats, rows: Ints, columns: Ints, runner: Runner) -> None:
        """Write the score of every row with every column, in the precision of `out`."""


class FormulaScorer:
    def __init__(self, expression: Expr, same: Same) -> None:
        self.formula, self._same = Formula(expression), same

    @cached_property
    def one(self) -> OnePair:
        same = self._same.one()
        return self.formula.on_floats(lambda leaf: leaf.one(), lambda a, b: bool(same(a, b)))

    def pairs(self, left: Ints, right: Ints, runner: Runner) -> Floats:
        out = np.empty(len(left))

        def score(block: slice) -> None:
            sides = left[block], right[block], np.float64
            leaves = {leaf: leaf.pairs(*sides) for leaf in self.formula.leaves}
            self.formula.evaluate(leaves, lambda: self._same.pairs(*sides), out[block])

        runner.run(score, blocks(len(left), runner.block_size or TILE_CELLS // 2))
        return out

    def tabulate(self, columns: Ints, dtype: DTypeLike) -> Tiler:
        tabulators = {leaf: leaf.tabulate(columns, dtype) for leaf in self.formula.leaves}
        workspace = Workspace()

        def tiles(queries: Ints, out: Floats | None) -> Iterator[tuple[int, Floats]]:
            tables = {leaf: table(queries, workspace) for leaf, table in tabulators.items()}
            height = max(TILE_CELLS // len(queries), 1)
            reused = workspace.array(self, (height, len(queries)), dtype)
            for at in blocks(len(columns), height):

                def same(at: slice = at) -> Mask:
                    return self._same.tabulate(columns[at], dtype)(queries, workspace)

                tile = reused[: at.stop - at.start] if out is None else out[at]
                leaves = {leaf: table[at] if len(table) > 1 else table for leaf, table in tables.items()}
                self.formula.evaluate(leaves, same, tile)
                yield at.start, tile

        return tiles

    def fill(self, out: Floats, rows: Ints, columns: Ints, runner: Runner) -> None:
        tiles = self.tabulate(columns, out.dtype)

        def write(block: slice) -> None:
            for first, tile in tiles(rows[block], None):
                transpose(tile.size, out[block], first, tile)

        runner.run(write, blocks(len(rows), runner.lanes(len(columns))))
