"""Resolving the items of ontology measures: terms, words, entities and lists of terms."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, compress, repeat
from typing import Any

import numpy as np

from ontomeasure.annotations.model import Annotations
from ontomeasure.engine.kernels import SUM
from ontomeasure.engine.product import Product
from ontomeasure.engine.runner import Workspace, blocks
from ontomeasure.errors import OptionError, listing, warn
from ontomeasure.measures.pool import Pool, carry
from ontomeasure.measures.queries import Query, is_list
from ontomeasure.measures.selection import Selection, label
from ontomeasure.ontology.model import Ontology
from ontomeasure.ontology.names import fold
from ontomeasure.ragged import Floats, Ints, Mask, Ragged, compact


class TermSpace:
    """The terms of an ontology; in a wordnet also words; with `takes_sets` also lists of terms."""

    def __init__(
        self, ontology: Ontology, terms: Pool, namespace: str, undefined: Mask, no_ic: Mask, takes_sets: bool
    ) -> None:
        """`undefined` terms have no score. Inside a set, neither have those with `no_ic`."""
        self.ontology, self._terms, self._namespace, self._takes_sets = ontology, terms, namespace, takes_sets
        self._inside = ontology.in_namespace(namespace)
        self._usable, self._usable_in_set = self._inside & ~undefined, ~(undefined | no_ic)
        self._owner: Ontology | Annotations = ontology

    @cached_property
    def home(self) -> Pool:
        return self._terms

    @cached_property
    def _scorable(self) -> Mask:
        """Marks the items of the home pool that have a score."""
        return self._usable

    @property
    def _within_reach(self) -> Mask:
        """Marks the namespace and what lies above it, where stand-ins come from."""
        return np.greater(self.ontology.dag.sum_below(self._inside), 0)

    @cached_property
    def vocabulary(self) -> Ints:
        """The terms that a query can be made of."""
        return np.flatnonzero(self._usable | self._usable_in_set & self._within_reach)

    @property
    def ids(self) -> Sequence[str]:
        return self._owner.ids

    @cached_property
    def numbers(self) -> dict[str, int]:
        everything = self._owner.numbers
        return (
            everything
            if self._scorable.all()
            else dict(compress(everything.items(), self._scorable.tolist()))
        )

    def label(self, number: int) -> str:
        return self._owner.shown_labels[number]

    def _look_up(self, items: Sequence[Any]) -> Ints:
        """The numbers that can be found in bulk; -1 for the other items."""
        return np.fromiter(map(self._owner.numbers.get, items, repeat(-1)), np.int64, len(items))

    def select(self, items: Sequence[Any], names: Sequence[Any]) -> Selection:
        try:
            own = self._look_up(items)
        except TypeError:  # some item is a list
            own = np.full(len(items), -1)
        else:
            if (
                self.ontology.is_wordnet
                and not self._takes_sets
                and (words := self._select_words(items, names, own))
            ):
                return words
        sets: dict[int, list[int]] = {}
        texts: dict[str, int | list[int]] = {}
        members: dict[str, int] = {}
        for place in np.flatnonzero(own < 0).tolist():
            item = items[place]
            if is_list(item):
                sets[place] = self._members(item, members)
                continue
            if (text := _text(item)) not in texts:
                texts[text] = self._resolve(text)
            found = texts[text]
            if isinstance(found, list):
                sets[place] = found
            else:
                own[place] = found
        own[~self._scorable[own]] = -1
        if not sets:
            return Selection(items, names, self.home, own, own)
        self._report_lost(members, "terms in sets")
        made = self._repaired(Ragged.from_lists(list(sets.values())))[0]
        used, places = compact(own[own >= 0])
        numbers = np.full(len(items), -1)
        numbers[own >= 0] = places
        numbers[list(sets)] = np.where(made.sizes > 0, len(used) + np.arange(len(sets)), -1)
        pool = self.home.joined(used, made, self._excluded([items[place] for place in sets]))
        return Selection(items, names, pool, numbers, own)

    @cached_property
    def _words(self) -> Pool:
        """The terms, then each word of a wordnet as the set of its senses that have a score."""
        senses = self.ontology.words.folded.rows
        usable = senses.keep((self._usable & self._usable_in_set)[senses.indices])
        return Pool(self.ontology.dag, Ragged.stack([self._terms.sets, usable]))

    def _select_words(self, items: Sequence[Any], names: Sequence[Any], own: Ints) -> Selection | None:
        """As `select`, with no work for each sense. None if the items are only ids, or not all texts."""
        others = np.flatnonzero(own < 0)
        texts = [items[place] for place in others.tolist()]
        if not texts or not all(isinstance(text, str) for text in texts):
            return None
        table = self.ontology.words.folded
        rows = np.fromiter(map(table.places.get, texts, repeat(-1)), np.int64, len(texts))
        own = own.copy()
        for at in np.flatnonzero(rows < 0).tolist():
            rows[at] = table.places.get(fold(texts[at].replace("_", " ")), -1)
            if rows[at] < 0:
                own[others[at]] = self._single(self.ontology.candidates(texts[at]))
        others, rows = others[rows >= 0], rows[rows >= 0]
        own[others] = table.single(rows)  # a word with one sense is that sense
        lone = own[others] >= 0
        own[~self._scorable[own]] = -1
        if lone.all():
            return Selection(items, names, self.home, own, own)
        numbers, rows = own.copy(), len(self.ontology) + rows[~lone]
        numbers[others[~lone]] = np.where(self._words.sets.sizes[rows] > 0, rows, -1)
        return Selection(items, names, self._words, numbers, own)

    def _report_lost(self, seen: dict[str, int], kind: str) -> None:
        if lost := [term for term, number in seen.items() if number < 0]:
            names = listing(map(repr, lost), 10)
            warn(f"{len(lost):,} of the {kind} dropped ({names}): {self._why_no_term(lost[0])}")

    def _excluded(self, items: list[Any]) -> Ragged | None:
        """These get no stand-ins: to rule out a term says nothing of its ancestors."""
        texts = [item.excluded if isinstance(item, Query) else () for item in items]
        seen = {text: self._single(self.ontology.candidates(text)) for text in dict.fromkeys(chain(*texts))}
        self._report_lost(seen, "excluded terms")
        return (
            Ragged.from_lists([sorted(set(map(seen.__getitem__, row)) - {-1}) for row in texts])
            if seen
            else None
        )

    def _resolve(self, text: str) -> int | list[int]:
        """The item's number, -1 if it is missing, or the terms that it stands for."""
        found = self.ontology.candidates(text)
        if len(found) > 1 and self.ontology.is_wordnet:
            return [sense for sense in found if self._usable[sense] and self._usable_in_set[sense]]
        return self._single(found)

    def _single(self, found: list[int]) -> int:
        """A name that is ambiguous in the ontology may not be so in the namespace."""
        inside = [term for term in found if self._inside[term]]
        return inside[0] if len(inside) == 1 else -1

    def _members(self, terms: Any, seen: dict[str, int]) -> list[int]:
        if not self._takes_sets:
            raise OptionError(f"{label(terms)!r} is a set of terms: give combine=, or a measure on sets")
        numbers = []
        for text in map(_text, terms):
            if text not in seen:
                number = self._single(self.ontology.candidates(text))
                seen[text] = number if number >= 0 and self._stand_ins(number) else -1
            numbers.append(seen[text])
        return sorted(set(numbers) - {-1})

    def _stand_ins(self, term: int) -> list[int]:
        """The term, or if it has no IC its most specific ancestors that have one."""
        if self._usable_in_set[term]:
            return [term]
        dag = self.ontology.dag
        usable = dag.ancestors[term][self._usable_in_set[dag.ancestors[term]]]
        below = np.bincount(dag.ancestors.take(usable).indices)  # of these, how many each is an ancestor of
        return [int(ancestor) for ancestor in usable if below[ancestor] == 1]

    def _repaired(self, sets: Ragged, frequency: Floats | None = None) -> tuple[Ragged, Floats | None]:
        """With stand-ins, each of which has the highest frequency of the terms that it stands for."""
        if self._usable_in_set[sets.indices].all():
            return sets, frequency
        terms, places = compact(sets.indices)
        stand_ins = Ragged.from_lists([self._stand_ins(term) for term in terms.tolist()])
        renumbered = Ragged(sets.indptr, places)
        repaired = renumbered.through(stand_ins)
        return repaired, None if frequency is None else carry(
            renumbered, frequency, stand_ins, repaired, np.fmax, np.nan
        )

    def why_missing(self, item: Any) -> str:
        if not is_list(item):
            return self._why_no_item(_text(item))
        reasons = (self._why_no_term(_text(term)) for term in item)
        return (
            f"no term of the set is left: {reason}" if (reason := next(reasons, None)) else "the set is empty"
        )

    def _why_no_item(self, text: str) -> str:
        return self._why_no_term(text)

    def _why_no_term(self, text: str) -> str:
        found = self.ontology.candidates(text)
        if found and not self._inside[found].any():
            return f"{text!r} is not in the namespace {self._namespace}"
        if self._single(found) >= 0 or (found and self.ontology.is_wordnet and not self._usable[found].any()):
            return f"{text!r} has no information content: nothing is annotated to it or counted for it"
        return self.ontology.why_missing(text)

    def selves(self, queries: Selection, place: int) -> Ints:
        if queries.own[place] < 0 and self._owner is self.ontology and isinstance(queries.items[place], str):
            senses: Ints = queries.pool.sets[queries.numbers[place]]
            return senses
        return queries.own[place : place + 1]

    def apart(self, left: Selection, right: Selection, aligned: bool) -> int:
        if len(self.ontology.dag.levels[0]) == 1:
            return 0
        both = left.known & right.known if aligned else None
        items = [side.numbers[side.known if both is None else both] for side in (left, right)]
        pools: list[Pool] = [left.pool, right.pool]
        sets = Ragged.stack(pool.sets.take(compact(side)[0]) for pool, side in zip(pools, items, strict=True))
        roots = self.ontology.dag.roots_above.take(compact(sets.indices)[0])
        if roots.counts(1).max() == len(roots):  # one root is above them all
            return 0
        shared = Product(SUM, pools[0].roots, pools[1].roots)
        if aligned:
            return int(np.count_nonzero(shared.pairs(items[0], items[1], np.float32) == 0))
        (rows, row_counts), (columns, column_counts) = map(_kinds, pools, items)
        table, workspace = shared.tabulate(columns, np.float32), Workspace()
        apart = (
            column_counts @ (table(rows[at], workspace) == 0) @ row_counts[at] for at in blocks(len(rows), 64)
        )
        return int(sum(apart))


class EntitySpace(TermSpace):
    """Annotated entities, and lists of terms."""

    def __init__(self, annotations: Annotations, terms: Pool, undefined: Mask, no_ic: Mask) -> None:
        super().__init__(
            annotations.ontology, terms, annotations.namespace, undefined, no_ic, takes_sets=True
        )
        self._owner = self.annotations = annotations

    @cached_property
    def home(self) -> Pool:
        given = self.annotations
        return Pool(self.ontology.dag, *self._repaired(given.sets, given.frequency), given.absent)

    @cached_property
    def vocabulary(self) -> Ints:
        return np.flatnonzero(self._usable_in_set & self._within_reach)

    @cached_property
    def _scorable(self) -> Mask:
        return np.greater(self.home.sets.sizes, 0)

    def _look_up(self, items: Sequence[Any]) -> Ints:
        own = super()._look_up(items)
        others = np.flatnonzero(own < 0)
        own[others] = self.annotations.plain_numbers([items[place] for place in others.tolist()])
        return own

    def _resolve(self, text: str) -> int | list[int]:
        """A term's id, which no entity can be mistaken for, is a set of one."""
        if found := self.annotations.candidates(text):
            return found[0] if len(found) == 1 and found[0] < len(self.annotations) else -1
        term = self._single(self.ontology.by_id(text)) if ":" in text else -1
        return [term] if term >= 0 else -1

    def _why_no_item(self, text: str) -> str:
        found = self.annotations.candidates(text)
        if not found and self.ontology.by_id(text):
            return self._why_no_term(text)
        if len(found) == 1 and text in self.annotations:
            return f"no term of {text!r} has information content"
        return self.annotations.why_missing(text)


def _text(item: Any) -> str:
    """An empty cell of a data frame is no item, even if something is called None or NaN."""
    return "" if item is None or (isinstance(item, float) and np.isnan(item)) else str(item)


def _kinds(pool: Pool, items: Ints) -> tuple[Ints, Ints]:
    """One item for each distinct set of roots, and how many items have that set."""
    _, first, counts = np.unique(pool.roots.take(items).fingerprints(), return_index=True, return_counts=True)
    return items[first], counts
