"""What an annotation reader hands to the builder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontomeasure.ragged import Ints, Mask


@dataclass(frozen=True, eq=False)
class Column:
    """Row `i` holds `texts[codes[i]]`. A rule is run once for each distinct text, not for each row."""

    texts: list[str]
    codes: Ints

    @classmethod
    def of(cls, cells: Iterable[str]) -> "Column":
        seen: dict[str, int] = {}
        codes = np.fromiter((seen.setdefault(cell, len(seen)) for cell in cells), np.int32)
        return cls(list(seen), codes)

    def __len__(self) -> int:
        return len(self.codes)

    def apply(self, rule: Callable[[str], Any], dtype: type = bool) -> NDArray[Any]:
        """The rule's answer for each row."""
        return np.array([rule(text) for text in self.texts], dtype)[self.codes]

    def map(self, rule: Callable[[str], str]) -> "Column":
        """Each text rewritten by the rule."""
        rewritten = Column.of(map(rule, self.texts))
        return Column(rewritten.texts, rewritten.codes[self.codes])

    def cells(self, rows: Ints) -> list[str]:
        return [self.texts[code] for code in self.codes[rows].tolist()]


@dataclass
class Rows:
    """A file's annotations, one entity and one term to a row."""

    source: str
    format: str
    entities: Column
    terms: Column
    release: str = ""
    symbols: Column | None = None
    names: Column | None = None
    dropped: dict[str, Mask] = field(default_factory=dict)
    """Rows that the format says not to count, under the reason that `info` shows."""
