"""What a formula can ask about a pair of terms, or of sets of terms."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ontomeasure.engine.formula import Apply, Expr
from ontomeasure.engine.kernels import MAX, MIN, SUM
from ontomeasure.engine.product import Inheritance, Product
from ontomeasure.engine.statistics import LEFT, RIGHT, Same, Value, WithItself
from ontomeasure.errors import OptionError
from ontomeasure.measures.information import Evidence, Information
from ontomeasure.measures.pool import Pool
from ontomeasure.ragged import Floats, Mask, Ragged

T = TypeVar("T")
Number = Any
"""An expression or a plain number. NumPy's annotations do not know that its functions take expressions."""


class Overlap(NamedTuple):
    """Sums of weights over what both items have, and over what each has."""

    shared: Number
    a: Number
    b: Number
    union: Number


class Pair:
    """Two items, a and b. Methods take arrays with a value for each term and give expressions.

    The ancestors of a set are those of all its terms.
    """

    def __init__(
        self,
        terms: Evidence,
        pools: tuple[Pool, Pool],
        information: Callable[[], Information],
        swapped: bool = False,
    ) -> None:
        """With `swapped`, the engine's left item is b."""
        self.terms, self.dag = terms, terms.dag
        self._pools, self._information, self._swapped = pools, information, swapped
        self.uses_ic = False
        self.undefined: Mask = np.zeros(len(self.dag), bool)
        """Marks the terms that the formula has no value for."""

    def _sides(self, first: T, second: T) -> tuple[T, T]:
        """From a and b to left and right, or back."""
        return (second, first) if self._swapped else (first, second)

    @property
    def pools(self) -> tuple[Pool, Pool]:
        """Those of a and b."""
        return self._sides(*self._pools)

    @property
    def ic(self) -> Floats:
        """Each term's information content."""
        self.uses_ic = True
        return self._information().values

    @property
    def probability(self) -> Floats:
        """Each term's probability under the IC model."""
        self.uses_ic = True
        if (probability := self._information().probability) is None:
            raise OptionError("this measure needs an IC model with a probability, such as annotation or seco")
        return probability

    @cached_property
    def same(self) -> Same:
        """Whether a and b are the same term, or the same set."""
        return Same(self._pools[LEFT].keys, self._pools[RIGHT].keys)

    def each(self, a: Floats, b: Floats) -> tuple[Number, Number]:
        """A value for a and one for b, from arrays over the items of their pools."""
        sides = self._sides(LEFT, RIGHT)
        return Value(sides[0], a), Value(sides[1], b)

    def product(self, fold: int, a: Ragged, b: Ragged, **options: Any) -> Number:
        """A fold over the members that a's row and b's row share; see `engine.product.Product`."""
        return Product(fold, *self._sides(a, b), **options)

    def best(self, values: Floats, none: float = 0.0, exact: bool = False) -> Number:
        """The greatest of `values` among the common ancestors, or `none`, which must be below them all."""
        left, right = (pool.closure for pool in self._pools)
        if np.isnan(values[self.dag.is_root]).any():
            self.undefined |= self.dag.sum_above(np.isfinite(values).astype(int)) == 0
        valued = left.with_values(np.where(np.isnan(values), none, values)[left.indices])
        return Product(MAX, valued, right, none=none, inheritance=self._from_parents(), exact=exact)

    def _from_parents(self, costs: Floats | None = None) -> Callable[[], Inheritance] | None:
        def inheritance() -> Inheritance:
            return Inheritance(self.dag.parents.with_values(costs), self._pools[RIGHT].sets, self.dag.depth)

        return inheritance if self._pools[RIGHT].is_terms else None

    def overlap(self, weights: Floats | None = None) -> Overlap:
        """The ancestors that a and b have, counted or by the sum of their `weights`."""
        a, b = (pool.closure for pool in self.pools)
        if weights is not None:
            self.undefined |= np.isnan(weights)
            return self.overlap_of(a, b, np.nan_to_num(weights))

        def inheritance() -> Inheritance:
            return Inheritance(*self.dag.main_line, self.dag.depth)

        return self.overlap_of(a, b, inheritance=inheritance if self._pools[RIGHT].is_terms else None)

    def overlap_of(self, a: Ragged, b: Ragged, weights: Floats | None = None, **options: Any) -> Overlap:
        """The same for any members that the items have, given as a row for each item."""
        if weights is None:
            shared = self.product(SUM, a, b, **options)
            ours, theirs = self.each(a.sizes, b.sizes)
        else:
            weighted = a.with_values(weights[a.indices])
            shared = self.product(SUM, weighted, b)
            other = weighted if b is a else b.with_values(weights[b.indices])
            ours, theirs = self.with_itself(Product(SUM, weighted, a), Product(SUM, other, b))
        return Overlap(shared, ours, theirs, ours + theirs - shared)

    def with_itself(self, a: Product, b: Product) -> tuple[Number, Number]:
        """One statistic of a with itself, and another of b with itself."""
        sides = self._sides(LEFT, RIGHT)
        return WithItself(sides[0], a), WithItself(sides[1], b)


class TermPair(Pair):
    """Two terms."""

    def values(self, values: Floats) -> tuple[Number, Number]:
        """The value of a and that of b. A term whose value is NaN is missing."""
        self.undefined |= np.isnan(values)
        return self.each(values, values)

    def a(self, values: Floats) -> Number:
        return self.values(values)[0]

    def b(self, values: Floats) -> Number:
        return self.values(values)[1]

    def total(self, values: Floats) -> Number:
        """A figure for the whole branch, such as its depth: of two branches, the larger."""
        return float(values[0]) if np.ptp(values) == 0 else np.maximum(*self.each(values, values))

    @cached_property
    def information(self) -> tuple[Number, Number, Number]:
        """m, x and y: the IC of the most informative common ancestor, of a and of b."""
        return self.best(self.ic), *self.values(self.ic)

    @cached_property
    def path_length(self) -> Number:
        """L, the fewest edges from a to b through a common ancestor; infinite if there is none."""
        steps = self.dag.ancestors.with_values(self.dag.steps_up)
        return Product(
            MIN, steps, steps, inheritance=self._from_parents(np.ones(len(self.dag.parents.indices)))
        )

    def weighted_path(self, costs: Floats) -> Number:
        """The same with a cost for each of `dag.edges`. The child of an edge that costs NaN is missing."""
        self.undefined[self.dag.edges[0, np.isnan(costs)]] = True
        return self.least(self.dag.cheapest_climb(np.where(np.isnan(costs), np.inf, costs)))

    def least(self, legs: Floats, exact: bool = False) -> Number:
        """The least, over common ancestors, of a's leg plus b's, given for each entry of `dag.ancestors`."""
        rows = self.dag.ancestors.with_values(legs)
        return Product(MIN, rows, rows, exact=exact)

    def per_ancestor(self, values: Floats) -> Floats:
        """An array over terms, laid out as one over the entries of `dag.ancestors`."""
        return np.take(values, self.dag.ancestors.indices)

    def first_ancestor(self, major: Floats, minor: Floats) -> tuple[Number, Number]:
        """Both `least` sums at the common ancestor with the least `major`, and of those the least `minor`.

        The legs must be whole or half numbers, from 0 up. With no common ancestor both sums are infinite.
        """
        base = 2 ** int(2 * minor.max() + 1).bit_length()
        key = self.least(major * base + minor, exact=2 * (major.max() + 1) * base > 1 << 23)
        first = np.floor(key * (1 / base))
        return first, np.fmin(key - first * base, key)


def lookup(values: Floats, index: Expr) -> Number:
    """`values[index]`, for an index that a formula has worked out."""
    return Apply(lambda at: values.astype(np.result_type(at, np.float32))[np.asarray(at, np.int32)], index)
