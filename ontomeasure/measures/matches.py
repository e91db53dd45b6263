"""What a combiner can ask about two sets of terms."""

from collections.abc import Callable
from dataclasses import dataclass

from ontomeasure.engine.kernels import MAX, MIN, SUM
from ontomeasure.engine.matching import Folds, Matches
from ontomeasure.engine.statistics import Value
from ontomeasure.measures.pair import Number
from ontomeasure.measures.pool import Pool
from ontomeasure.ragged import Floats


@dataclass(frozen=True)
class BestMatches:
    """For each term of one set, its best score with the other set: the highest, or the lowest distance."""

    side: int
    pool: Pool
    is_distance: bool

    def _fold(self, best: bool) -> int:
        return MIN if best == self.is_distance else MAX

    @property
    def count(self) -> Number:
        return Value(self.side, self.pool.sets.sizes)

    def sum(self, transform: Callable[[Floats], Floats] | None = None) -> Number:
        return Matches(self.side, Folds(self._fold(True), transform, SUM))

    def mean(self, transform: Callable[[Floats], Floats] | None = None) -> Number:
        return self.sum(transform) / self.count

    def best(self) -> Number:
        return Matches(self.side, Folds(self._fold(True), None, self._fold(True)))

    def worst(self) -> Number:
        return Matches(self.side, Folds(self._fold(True), None, self._fold(False)))

    def worst_of_all_pairs(self) -> Number:
        return Matches(self.side, Folds(self._fold(False), None, self._fold(False)))

    def sum_of_all_pairs(self) -> Number:
        return Matches(self.side, Folds(SUM, None, SUM))
