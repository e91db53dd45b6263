"""Texts as the items of a measure."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from ontomeasure.errors import OptionError
from ontomeasure.measures.selection import Selection
from ontomeasure.ontology.model import Ontology
from ontomeasure.ragged import Ints


class Need(NamedTuple):
    """What a measure needs of a text, and what is said of a text that lacks it."""

    test: Callable[[str], object]
    lack: str


def as_text(item: Any) -> str:
    """An empty cell of a data frame is an empty text."""
    if isinstance(item, str):
        return item
    if hasattr(item, "__iter__"):
        raise OptionError(f"expected a text, not {type(item).__name__} {item!r:.40}")
    is_absent = item is None or (isinstance(item, float) and math.isnan(item)) or str(item) == "<NA>"
    return "" if is_absent else str(item)


class TextSpace:
    """Any texts. With an ontology, an id stands for its term's label. A pool is a list of texts."""

    def __init__(self, ontology: Ontology | None, needs: Sequence[Need]) -> None:
        self.ontology, self._needs = ontology, needs
        self.ids: Sequence[str] = ontology.ids if ontology else ()

    @property
    def numbers(self) -> dict[str, int]:
        return self.ontology.numbers if self.ontology else {}

    @cached_property
    def home(self) -> list[str]:
        labels = self.ontology.shown_labels if self.ontology else []
        return [label or name for label, name in zip(labels, self.ids, strict=True)]

    def label(self, number: int) -> str:
        return self.ontology.shown_labels[number] if self.ontology else ""

    def select(self, items: Sequence[Any], names: Sequence[Any]) -> Selection:
        texts = items if set(map(type, items)) <= {str} else list(map(as_text, items))
        pool, own = list(dict.fromkeys(texts)), np.full(len(texts), -1)
        places = np.arange(len(texts))
        if len(pool) < len(texts):
            place = dict(zip(pool, range(len(pool)), strict=True))
            places = np.fromiter(map(place.__getitem__, texts), np.int64, len(texts))
        if self.ontology:
            terms = np.fromiter(map(self.numbers.get, pool, repeat(-1)), np.int64, len(pool))
            pool, own = list(map(self._meant, pool)), terms[places]
        return Selection(items, names, pool, np.where(self.usable(pool)[places], places, -1), own)

    def _meant(self, text: str) -> str:
        return self.home[self.numbers[text]] if text in self.numbers else text

    def usable(self, texts: list[str]) -> Any:
        """Marks the texts that have a score."""
        tests = [str.strip, *(need.test for need in self._needs)]
        return np.all([np.fromiter(map(bool, map(test, texts)), bool, len(texts)) for test in tests], axis=0)

    def why_missing(self, item: Any) -> str:
        if not (text := self._meant(as_text(item))).strip():
            return "the text is empty"
        shown = text if len(text) <= 60 else f"{text[:57]}..."
        return next(f"{shown!r} {need.lack}" for need in self._needs if not need.test(text))

    def selves(self, queries: Selection, place: int) -> Ints:
        return queries.own[place : place + 1]

    def apart(self, left: Selection, right: Selection, aligned: bool) -> int:
        return 0
