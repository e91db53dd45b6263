"""Scoring numbered items by a formula over statistics."""

from collections.abc import Callable
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import DTypeLike

from ontomeasure.engine.formula import Expr, Formula, OnePair
from ontomeasure.engine.kernels import transpose
from ontomeasure.engine.runner import Runner, Workspace, blocks
from ontomeasure.engine.statistics import Same
from ontomeasure.ragged import Floats, Ints, Mask, compact

TILE_CELLS = 1 << 16
"""A formula's intermediate values for this many pairs stay in the processor's cache."""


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

    def tabulate(self, columns: Ints, dtype: DTypeLike) -> Callable[[Ints], Floats]:
        """From a block of left items to their scores with distinct `columns`, a row each after a spare row 0.

        The table is reused by the same thread's next block.
        """
        tabulators = {leaf: leaf.tabulate(columns, dtype) for leaf in self.formula.leaves}
        workspace = Workspace()

        def scores(queries: Ints) -> Floats:
            tables = {leaf: table(queries, workspace) for leaf, table in tabulators.items()}
            out = workspace.array(self, (1 + len(columns), len(queries)), dtype)
            for tile in blocks(len(columns), max(TILE_CELLS // len(queries), 1)):

                def same(tile: slice = tile) -> Mask:
                    return self._same.tabulate(columns[tile], dtype)(queries, workspace)

                leaves = {leaf: table[tile] if len(table) > 1 else table for leaf, table in tables.items()}
                self.formula.evaluate(leaves, same, out[1:][tile])
            return out

        return scores

    def fill(self, out: Floats, rows: Ints, columns: Ints, runner: Runner) -> None:
        distinct, places = compact(columns)
        scores = self.tabulate(distinct, out.dtype)
        places += 1

        def write(block: slice) -> None:
            transpose(out[block].size, out[block], scores(rows[block]), places)

        runner.run(write, blocks(len(rows), runner.lanes(len(distinct))))
