"""The verbs that work with every measure."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from numbers import Integral
from typing import Any, Literal, TypeAlias

import numpy as np

from ontomeasure.engine.formula import OnePair
from ontomeasure.engine.machine import usable_cores, usable_memory
from ontomeasure.engine.runner import Runner, even_blocks
from ontomeasure.engine.scorer import Scorer, Transformed
from ontomeasure.errors import LimitError, MissingItemError, OptionError, unknown_option, warn
from ontomeasure.measures.binding import Binding
from ontomeasure.measures.explanation import Explanation, explain
from ontomeasure.measures.provenance import provenance
from ontomeasure.measures.results import Hit, Matrix
from ontomeasure.measures.selection import Selection, Space, label, report_missing, select
from ontomeasure.progress import progress_bar
from ontomeasure.ragged import Floats, Ints

Item: TypeAlias = str | Iterable[str]
"""A term, word or entity, or a list of terms."""
Items: TypeAlias = Iterable[Item] | Mapping[str, Item]

_PANEL_CELLS = 1 << 25


@dataclass(frozen=True)
class Execution:
    """How bulk verbs run. None of it changes a score."""

    threads: int | None = None
    block_size: int | None = None
    progress: bool = False

    def __post_init__(self) -> None:
        for name in ("threads", "block_size"):
            if getattr(self, name) is not None:
                check_count(name, getattr(self, name))

    @contextmanager
    def runner(self, task: str) -> Iterator[Runner]:
        with progress_bar(task, self.progress) as advance:
            yield Runner(self.threads or usable_cores(), self.block_size, advance)


def check_count(name: str, value: Any) -> None:
    if not isinstance(value, Integral) or int(value) < 1:
        raise OptionError(f"{name} must be a whole number from 1 up, not {value!r}")


@dataclass(eq=False, repr=False)
class Measure:
    """A measure bound to its data. Make one with `ontomeasure.measure`.

    Its traits are those of the measure as built: over words or best matches, no distance is a metric.
    """

    name: str
    settings: dict[str, Any]
    """Everything but the data that decides the scores."""
    range: tuple[float, float]
    is_distance: bool
    is_symmetric: bool
    is_metric: bool
    is_euclidean: bool
    space: Space
    scorer: Callable[[Any, Any], Scorer]
    """For the items of two pools."""
    execution: Execution
    recipe: Callable[[], "Measure"]
    """Builds the measure again. It is what gets pickled, not the tables made along the way."""
    binding: Binding | None = None
    """The formula and data behind a measure on an ontology."""

    def __repr__(self) -> str:
        return f"<Measure {self.description}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.recipe, ()

    @property
    def description(self) -> str:
        settings = ", ".join(f"{key}={value}" for key, value in self.settings.items())
        return f"{self.name} ({settings})" if settings else self.name

    def provenance(self) -> dict[str, Any]:
        """What it takes to get these scores again: versions, files with their hashes, and all settings."""
        return provenance(self.name, self.settings, self.binding)

    def as_distance(self) -> "Measure":
        """Itself if it is a distance. Otherwise its scores x go through a falling function.

        That is high − x where the range has an upper end, 1 / (1 + x) where it runs from 0 up, and
        √(1 + x²) − x where it has no end.
        """
        return self if self.is_distance else self._reversed()

    def as_similarity(self) -> "Measure":
        """Itself if it is a similarity; otherwise through the same functions as `as_distance`."""
        return self._reversed() if self.is_distance else self

    def _reversed(self) -> "Measure":
        function, bounds = _reversal(*self.range)
        return replace(
            self,
            settings=self.settings | {"direction": "similarity" if self.is_distance else "distance"},
            range=bounds,
            is_distance=not self.is_distance,
            is_metric=False,
            is_euclidean=False,
            scorer=lambda left, right: Transformed(self.scorer(left, right), function),
            recipe=partial(Measure._reversed, self),
        )

    @cached_property
    def _home_scorer(self) -> Scorer:
        return self.scorer(self.space.home, self.space.home)

    @cached_property
    def _direct(self) -> tuple[dict[str, int], OnePair]:
        return self.space.numbers, self._home_scorer.one

    def _scorer(self, left: Selection, right: Selection) -> Scorer:
        return (
            self._home_scorer
            if left.pool is right.pool is self.space.home
            else self.scorer(left.pool, right.pool)
        )

    def __call__(self, a: Item, b: Item) -> float:
        """The score of one pair. Raises `MissingItemError` if either is unknown, ambiguous or unannotated."""
        numbers, score = self._direct
        try:
            left, right = numbers[a], numbers[b]  # type: ignore[index]
        except (KeyError, TypeError):
            both = self._select_pair(a, b)
            (left, right), score = both.numbers.tolist(), self._scorer(both, both).one
        return score(left, right)

    def _select_pair(self, a: Item, b: Item) -> Selection:
        both = select(self.space, [a, b])
        for item, number in zip(both.items, both.numbers, strict=True):
            if number < 0:
                raise MissingItemError(self.space.why_missing(item)) from None
        return both

    def explain(self, a: Item, b: Item) -> Explanation:
        """Why the pair has its score: ancestors, path, the formula with its numbers, and best matches."""
        if self.binding is None:
            raise OptionError(f"{self.name} is no measure on an ontology, so it has no ancestors to show")
        both = self._select_pair(a, b)
        return explain(
            self.binding, self.description, both, self._scorer(both, both).one(*both.numbers.tolist())
        )

    def pairs(self, left: Items, right: Items, *, missing: Literal["warn", "error"] = "warn") -> Floats:
        """The score of each aligned pair, in float64. A missing item gives NaN and one warning."""
        a, b = select(self.space, left), select(self.space, right)
        if len(a) != len(b):
            raise OptionError(f"pairs takes two lists of equal length, not {len(a):,} and {len(b):,}")
        report_missing(self.space, [a, b], missing, each_needs_one=False)
        known = a.known & b.known
        scores = np.full(len(a), np.nan)
        if known.any():
            with self.execution.runner(self.name) as runner:
                scores[known] = self._scorer(a, b).pairs(a.numbers[known], b.numbers[known], runner)
            _report_apart(self.space.apart(a, b, aligned=True), int(known.sum()))
        return scores

    def matrix(
        self,
        rows: Items | None = None,
        columns: Items | None = None,
        *,
        missing: Literal["warn", "error", "drop"] = "warn",
    ) -> Matrix:
        """Every row against every column, in float32. By default all items against themselves."""
        a, b = self.axes(rows, columns, missing)
        if (size := 4 * len(a) * len(b)) > usable_memory():
            raise LimitError(
                f"a {len(a):,} x {len(b):,} matrix takes {size / 1e9:,.1f} GB, more than the "
                f"{usable_memory() / 1e9:,.1f} GB of memory: list fewer items, or ask for the nearest ones"
            )
        values = np.empty((len(a), len(b)), np.float32)
        with self.execution.runner(self.name) as runner:
            self.fill(values, a, b, runner)
        return Matrix(values, a.labels, b.labels, self.name)

    def axes(self, rows: Items | None, columns: Items | None, missing: str) -> tuple[Selection, Selection]:
        """Resolve a matrix's rows and columns, and say what is amiss with them."""
        axes = [select(self.space, rows), *([] if columns is None else [select(self.space, columns)])]
        report_missing(self.space, axes, missing, can_drop=True)
        if missing == "drop":
            axes = [axis.without_missing() for axis in axes]
        a, b = axes[0], axes[-1]
        if len(a) and len(b):
            _report_apart(self.space.apart(a, b, aligned=False), int(a.known.sum()) * int(b.known.sum()))
        return a, b

    def fill(
        self, out: Floats, rows: Selection, columns: Selection, runner: Runner, part: slice = slice(None)
    ) -> None:
        """Write the scores of the rows, or of a part of them, with the columns."""
        if rows.known[part].any() and columns.known.any():
            self._scorer(rows, columns).fill(out, rows.filled()[part], columns.filled(), runner)
        out[~rows.known[part]] = np.nan
        out[:, ~columns.known] = np.nan

    def nearest(self, query: Item, k: int = 10, among: str | Items | None = None) -> list[Hit]:
        """The `k` best matches, best first and ties by id, without the query itself.

        `among` lists the candidates or gives their id prefix, such as "OMIM". By default they are all items.
        """
        return self.nearest_each([query], k, among)[0]

    def nearest_each(self, queries: Items, k: int = 10, among: str | Items | None = None) -> list[list[Hit]]:
        """`nearest` for many queries at once. A missing query gets no hits, and one warning."""
        check_count("k", k)
        asked = select(self.space, queries)
        listed = [] if among is None or isinstance(among, str) else [select(self.space, among)]
        report_missing(self.space, [asked, *listed], "warn")
        candidates = self._in_id_order(listed[0]) if listed else self._with_prefix(among)
        hits: list[list[Hit]] = [[] for _ in range(len(asked))]
        live, found = np.flatnonzero(asked.known), []
        if not len(live) or not len(candidates):
            return hits
        scorer = self._scorer(asked, candidates)
        with self.execution.runner(self.name) as runner:
            for panel in even_blocks(len(live), _PANEL_CELLS // len(candidates)):
                scores = np.empty((len(live[panel]), len(candidates)))
                scorer.fill(
                    scores,
                    asked.numbers[live[panel]],
                    candidates.numbers,
                    runner.part(len(scores) / len(live)),
                )
                for place, row in zip(live[panel].tolist(), scores, strict=True):
                    others = ~np.isin(candidates.own, self.space.selves(asked, place)) | (candidates.own < 0)
                    best = _best(row if self.is_distance else -row, others, k)
                    hits[place] = [self._hit(candidates, at, row[at]) for at in best.tolist()]
                    found.append(best)
        queried = asked.take(np.repeat(live, [len(best) for best in found]))
        if len(queried):
            _report_apart(
                self.space.apart(queried, candidates.take(np.concatenate(found)), True), len(queried)
            )
        return hits

    def _hit(self, candidates: Selection, place: int, score: float) -> Hit:
        number = candidates.own[place]
        return Hit(self._id(candidates, place), self.space.label(number) if number >= 0 else "", float(score))

    def _id(self, candidates: Selection, place: int) -> str:
        number, is_named = candidates.own[place], candidates.names[place] is not candidates.items[place]
        return label(candidates.names[place]) if is_named or number < 0 else self.space.ids[number]

    def _in_id_order(self, candidates: Selection) -> Selection:
        places = {self._id(candidates, place): place for place in np.flatnonzero(candidates.known).tolist()}
        return candidates.take(np.array([places[name] for name in sorted(places)], int))

    @cached_property
    def _with_prefix(self) -> Callable[[Any], Selection]:
        @lru_cache(4)
        def with_prefix(prefix: str | None) -> Selection:
            if prefix is None:
                return select(self.space, None)
            ids, start = self.space.numbers, prefix.strip().casefold()
            for whole in (f"{start}:", start):
                if found := [name for name in ids if name.casefold().startswith(whole)]:
                    return select(self.space, found)
            raise unknown_option("id prefix", prefix, {name.partition(":")[0] for name in ids})

        return with_prefix


def _reversal(low: float, high: float) -> tuple[Callable[[Any], Any], tuple[float, float]]:
    if math.isfinite(high):
        return lambda x: np.maximum(high - x, 0), (0, high - low)
    if low >= 0:
        return lambda x: 1 / (1 + x), (0, 1)
    return lambda x: np.exp(-np.arcsinh(x)), (0, math.inf)


def _best(costs: Floats, allowed: Floats, k: int) -> Ints:
    """The places of the `k` least costs, the first of equal ones first. Rounding noise breaks no tie."""
    places = np.flatnonzero(allowed & ~np.isnan(costs))
    if len(places) > k:
        last = np.partition(costs[places], k - 1)[k - 1]
        places = places[costs[places] <= (last + 1e-9 * (1 + abs(last)) if math.isfinite(last) else last)]
    return places[np.argsort(costs[places].round(11), kind="stable")[:k]]


def _report_apart(apart: int, pairs: int) -> None:
    if apart:
        share = f"{100 * apart / pairs:.3g}%"
        warn(f"{share} of the pairs ({apart:,} of {pairs:,}) have no common ancestor, and score as unrelated")
