"""The terms that a list of entities has more often than chance would give."""

import math
from collections.abc import Callable, Iterable
from itertools import repeat
from typing import Literal, NamedTuple

import numpy as np

from ontomeasure.annotations.model import Annotations
from ontomeasure.errors import MissingItemError, OptionError, choose, listing, warn
from ontomeasure.measures.measure import check_count
from ontomeasure.measures.significance import benjamini_hochberg
from ontomeasure.ragged import Floats, Ints

_CORRECTIONS: dict[str, Callable[[Floats], Floats]] = {
    "bh": lambda p: benjamini_hochberg(p, len(p)),
    "bonferroni": lambda p: np.minimum(p * len(p), 1),
    "none": lambda p: p,
}


class Enriched(NamedTuple):
    id: str
    label: str
    p: float
    q: float
    """p, corrected for all the terms that were tested."""
    fold: float
    """How many times as common the term is in the list as in the background."""
    in_list: int
    """The listed entities that are annotated to the term or below it."""
    list_size: int
    in_background: int
    background_size: int
    entities: list[str]
    """Those of `in_list`, as they were named."""


def enrich(
    annotations: Annotations,
    entities: Iterable[str],
    background: Iterable[str] | None = None,
    *,
    alpha: float = 0.05,
    correction: Literal["bh", "bonferroni", "none"] = "bh",
    min_size: int = 1,
    max_size: int | None = None,
    two_sided: bool = False,
) -> list[Enriched]:
    """The over-represented terms by the hypergeometric test, lowest p first.

    Entities that are unknown, ambiguous or unannotated count on neither side, and get a warning.

    Args:
        background: All that could have been on the list, such as the genes that were measured. By default,
            every annotated entity. A listed entity that it lacks is dropped with a warning.
        alpha: The highest q to return. With 1, every term that a listed entity has.
        correction: Benjamini and Hochberg's false discovery rate, Bonferroni's bound, or none.
        min_size, max_size: Test only terms that so many entities of the background have.
        two_sided: Fisher's two-sided test, as goatools makes it. It also finds under-represented terms.

    >>> import ontomeasure as om
    >>> genes = om.load_annotations("example:genes", om.load("example:go"))
    >>> om.enrich(genes, ["PFKM", "PGK1", "ENO1", "PKM", "GPI", "TPI1"])[0].in_list
    6
    """
    if not isinstance(annotations, Annotations):
        raise OptionError(f"enrich takes annotations, as loaded, not {type(annotations).__name__}")
    correct = choose("correction", correction, _CORRECTIONS)
    if not 0 < alpha <= 1:
        raise OptionError(f"alpha must be above 0 and at most 1, not {alpha!r}")
    check_count("min_size", min_size)
    check_count("max_size", min_size if max_size is None else max_size)
    ontology, listed = annotations.ontology, known_entities(annotations, entities, "the list")
    population, sizes = len(annotations), None
    if background is not None:
        chosen = known_entities(annotations, background, "the background")
        listed, population = _within(listed, chosen), len(chosen)
        if population < len(annotations):
            sizes = (
                annotations.sets.take(np.array([*chosen]))
                .through(ontology.dag.ancestors)
                .counts(len(ontology))
            )
    if sizes is None:
        sizes = _sizes(annotations)
    holders = (
        annotations.sets.take(np.array([*listed])).through(ontology.dag.ancestors).transpose(len(ontology))
    )
    terms = np.flatnonzero((sizes >= min_size) & (sizes <= (max_size or population)))
    if not len(terms):
        raise OptionError(
            f"no term has from {min_size:,} to {max_size or population:,} entities of the background"
        )
    counts, sizes = holders.sizes[terms], sizes[terms]
    p = hypergeometric(counts, len(listed), sizes, population, two_sided)
    q, fold = correct(p), counts * population / (sizes * len(listed))
    found = np.flatnonzero((q <= alpha) & ((counts > 0) | two_sided))
    found, names = found[np.argsort(p[found], kind="stable")], np.array([*listed.values()], object)
    terms = terms[found].tolist()
    columns = (
        ontology.ids_of(terms),
        [ontology.shown_labels[term] for term in terms],
        *(column[found].tolist() for column in (p, q, fold, counts)),
        repeat(len(listed)),
        sizes[found].tolist(),
        repeat(population),
        [names[holders[term]].tolist() for term in terms],
    )
    return list(map(Enriched, *columns))


def _sizes(annotations: Annotations) -> Ints:
    """The kept counts serve where they were taken over this namespace's entities alone."""
    ontology = annotations.ontology
    if annotations.counted is annotations.sets:
        return annotations.counts
    return np.where(ontology.in_namespace(annotations.namespace), annotations.counts, 0)


def known_entities(annotations: Annotations, names: Iterable[str], what: str) -> dict[int, str]:
    """The number of each annotated entity, with the name it was first given by."""
    if isinstance(names, str) or not hasattr(names, "__iter__") or getattr(names, "ndim", 1) > 1:
        raise OptionError(f"{what} must be a list of entities, not {type(names).__name__} {names!r:.40}")
    known, lost = dict[int, str](), list[str]()
    for name in dict.fromkeys(map(str, names)):
        found = [annotations.numbers[name]] if name in annotations.numbers else annotations.candidates(name)
        if len(found) == 1 and found[0] < len(annotations):
            known.setdefault(found[0], name)
        else:
            lost.append(name)
    if not known:
        raise MissingItemError(
            f"no entity of {what} counts: {annotations.why_missing(lost[0])}" if lost else f"{what} is empty"
        )
    if lost:
        cause = annotations.why_missing(lost[0])
        warn(f"{len(lost):,} of {what} dropped ({listing(map(repr, lost), 10)}): {cause}")
    return known


def _within(listed: dict[int, str], background: dict[int, str]) -> dict[int, str]:
    outside = [repr(name) for number, name in listed.items() if number not in background]
    if len(outside) == len(listed):
        raise OptionError("the background must include the list, and has none of it")
    if outside:
        warn(f"{len(outside):,} of the list dropped ({listing(outside, 10)}): they are not in the background")
    return {number: name for number, name in listed.items() if number in background}


def hypergeometric(counts: Ints, drawn: int, sizes: Ints, population: int, two_sided: bool = False) -> Floats:
    """The chance that `drawn` of a `population` include `counts` or more of `sizes` marked ones.

    Two-sided, it is the chance of any count that is no likelier.

    >>> round(float(hypergeometric(np.array([2]), 2, np.array([2]), 4)[0]), 6)
    0.166667
    """
    log_factorial = np.fromiter(map(math.lgamma, range(1, population + 2)), float)

    def log_choose(n: int, k: Ints | int) -> Floats:
        return np.asarray(log_factorial[n] - log_factorial[k] - log_factorial[n - k])

    p, order = np.empty(len(counts)), np.argsort(sizes)
    for same in np.split(
        order, np.flatnonzero(np.diff(sizes[order])) + 1
    ):  # terms of one size share a distribution
        size = int(sizes[same[0]])
        possible = np.arange(max(drawn + size - population, 0), min(size, drawn) + 1)
        chances = np.exp(
            log_choose(size, possible)
            + log_choose(population - size, drawn - possible)
            - log_choose(population, drawn)
        )
        at = counts[same] - possible[0]
        if two_sided:
            rising = np.sort(chances)
            sums = rising.cumsum()
            p[same] = sums[np.searchsorted(rising, chances[at] * (1 + 1e-7), "right") - 1] / sums[-1]
        else:
            sums = chances[::-1].cumsum()[::-1]
            p[same] = sums[at] / sums[0]
    return np.maximum(p, np.finfo(float).tiny)
