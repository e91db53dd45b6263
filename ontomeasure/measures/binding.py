"""A declaration with its data, IC, combiner and parameters, ready to be recorded for any two pools."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

import numpy as np

from ontomeasure.annotations.model import Annotations
from ontomeasure.engine.formula import Expr
from ontomeasure.engine.matching import MatchScorer
from ontomeasure.engine.scorer import FormulaScorer, Scorer
from ontomeasure.engine.statistics import LEFT, RIGHT, Same
from ontomeasure.errors import OptionError, choose, unknown_option
from ontomeasure.measures.declaration import ANY, Declaration, find
from ontomeasure.measures.information import Evidence, IcSource, choose_ic
from ontomeasure.measures.matches import BestMatches, Combiner
from ontomeasure.measures.pair import Pair
from ontomeasure.measures.pool import Pool
from ontomeasure.measures.term_pair import PATHS, TermPair
from ontomeasure.ontology.model import Ontology
from ontomeasure.ragged import Mask


class Binding:
    def __init__(
        self,
        declaration: Declaration,
        over: Ontology | Annotations,
        ic: IcSource | None,
        combine: str | Declaration | None,
        path: str,
        parameters: Mapping[str, Any],
    ) -> None:
        ontology, annotations = (over.ontology, over) if isinstance(over, Annotations) else (over, None)
        if declaration.level == "set" and combine is not None:
            raise OptionError(f"{declaration.name} compares whole sets, so it takes no combiner")
        if declaration.level == "term" and combine is None and annotations is not None:
            combine = "best_match_mean"
        self.declaration, self.combiner = declaration, None if combine is None else find(combine, "combiner")
        if self.combiner and not _accepts(self.combiner, declaration):
            raise OptionError(
                f"{self.combiner.name} combines {self.combiner.accepts}, and {declaration.name} is none"
            )
        self.annotations = annotations
        self.ic = choose_ic(ic, ontology, annotations)
        self._path = choose("path", path, {name: name for name in PATHS})

        parts = [part for part in (declaration, self.combiner, self.ic.model) if part]
        self._settings = {part: part.settings(parameters) for part in parts}
        accepted = {name for part in parts for name in part.parameters}
        for unknown in parameters.keys() - accepted:
            options = accepted | {"ic", "combine", "namespace", "path", "direction", "threads"}
            raise unknown_option(f"option of {declaration.name}", unknown, options)
        ic_settings = self._settings[self.ic.model] if self.ic.model else {}
        self.information = cache(lambda: self.ic.compute(ontology, ic_settings))
        self.ic_settings = {key: _shown(value) for key, value in ic_settings.items()}

        self.evidence, self.terms = Evidence(ontology, self.ic.annotations or annotations), Pool(ontology.dag)
        self.pair, self.on_terms = self._record(self.terms, self.terms)
        self._on_swapped_terms = cache(lambda: self._record(self.terms, self.terms, swapped=True)[1])
        self.settings = dict(self._settings[declaration])
        if self.pair.uses_path and path != PATHS[0]:
            self.settings["path"] = path
        if self.combiner:
            self.settings |= {"combine": self.combiner.name, **self._settings[self.combiner]}
        if self.pair.uses_ic:
            self.settings |= {
                "ic": self.ic.name,
                **{key: self.ic_settings[key] for key in ic_settings if key in parameters},
            }

    @property
    def is_symmetric(self) -> bool:
        return self.declaration.is_symmetric and (self.combiner is None or self.combiner.is_symmetric)

    @property
    def scale(self) -> Declaration:
        """The declaration whose range and direction the scores have."""
        return self.combiner if self.combiner and self.combiner.range != ANY else self.declaration

    @property
    def no_ic(self) -> Mask:
        return np.isnan(self.pair.ic) if self.pair.uses_ic else np.zeros(len(self.pair.dag), bool)

    def _record(self, left: Pool, right: Pool, swapped: bool = False) -> tuple[Pair, FormulaScorer]:
        kind = TermPair if self.declaration.level == "term" else Pair
        pair = kind(self.evidence, (left, right), self.information, self._path, swapped)
        expression = self.declaration(pair, **self._settings[self.declaration])
        if not isinstance(expression, Expr):
            raise OptionError(f"{self.declaration.name} must return a formula over the pair's statistics")
        return pair, FormulaScorer(expression, pair.same, self.declaration.is_symmetric and left is right)

    def scorer(self, left: Pool, right: Pool) -> Scorer:
        if left is right is self.terms and self.combiner is None:
            return self.on_terms
        if self.declaration.level == "set":
            return self._record(left, right)[1]
        combiner = self.combiner or find("max", "combiner")  # a word scores as its best sense
        return self._combined(partial(combiner, **self._settings.get(combiner, {})), left, right)

    def _combined(self, combiner: Combiner, left: Pool, right: Pool) -> Scorer:
        is_distance = self.declaration.is_distance
        expression = combiner(
            BestMatches(LEFT, left, is_distance, self._combined),
            BestMatches(RIGHT, right, is_distance, self._combined),
        )
        terms = self.on_terms, self.on_terms if self.declaration.is_symmetric else self._on_swapped_terms()
        return MatchScorer(
            expression, Same(left.keys, right.keys), (left.side, right.side), terms, self.is_symmetric
        )


def _accepts(combiner: Declaration, measure: Declaration) -> bool:
    low, high = measure.range
    return {
        "any measure": True,
        "a distance": measure.is_distance,
        "a similarity from 0 up": not measure.is_distance and low >= 0,
        "a similarity from 0 to 1": not measure.is_distance and low >= 0 and high <= 1,
    }[combiner.accepts]


def _shown(value: Any) -> Any:
    return f"a table of {len(value):,}" if isinstance(value, Mapping) else value
