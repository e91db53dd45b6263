"""What a combiner can ask about two sets of terms."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from numpy.typing import DTypeLike

from ontomeasure.engine.kernels import MAX, MIN, SUM, UFUNCS
from ontomeasure.engine.matching import Folds, Matches
from ontomeasure.engine.runner import Runner
from ontomeasure.engine.scorer import Scorer
from ontomeasure.engine.statistics import Statistic, Value, WithItself
from ontomeasure.measures.pair import Number, named
from ontomeasure.measures.pool import Pool
from ontomeasure.ragged import Floats, Ints

Combiner: TypeAlias = Callable[["BestMatches", "BestMatches"], Number]


class _Scores(Statistic):
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer

    def pairs(self, left: Ints, right: Ints, dtype: DTypeLike) -> Floats:
        return self._scorer.pairs(left, right, Runner()).astype(dtype)


@dataclass(frozen=True)
class BestMatches:
    """For each term of one set, its best score with the other set: the highest, or the lowest distance."""

    side: int
    pool: Pool
    is_distance: bool
    scorer: Callable[[Combiner, Pool, Pool], Scorer]

    def _fold(self, best: bool) -> int:
        return MIN if best == self.is_distance else MAX

    def better(self, first: Number, second: Number) -> Number:
        return UFUNCS[self._fold(True)](first, second)

    def worse(self, first: Number, second: Number) -> Number:
        return UFUNCS[self._fold(False)](first, second)

    @property
    def count(self) -> Number:
        return named(f"terms of {'ab'[self.side]}", Value(self.side, self.pool.sets.sizes))

    def with_itself(self, combiner: Combiner) -> Number:
        """What a combiner gives for this set against itself."""
        return WithItself(
            self.side, _Scores(self.scorer(combiner, self.pool, self.pool)), len(self.pool.sets)
        )

    def sum(self, transform: Callable[[Floats], Floats] | None = None) -> Number:
        return Matches(self.side, Folds(self._fold(True), transform, SUM))

    def mean(self, transform: Callable[[Floats], Floats] | None = None) -> Number:
        return named("" if transform else f"mean {'rc'[self.side]}", self.sum(transform) / self.count)

    def best(self) -> Number:
        return Matches(self.side, Folds(self._fold(True), None, self._fold(True)))

    def worst(self) -> Number:
        return Matches(self.side, Folds(self._fold(True), None, self._fold(False)))

    def worst_of_all_pairs(self) -> Number:
        return Matches(self.side, Folds(self._fold(False), None, self._fold(False)))

    def sum_of_all_pairs(self) -> Number:
        return Matches(self.side, Folds(SUM, None, SUM))
