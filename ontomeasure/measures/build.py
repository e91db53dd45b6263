"""Binding a declaration to an ontology or to annotations."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

import numpy as np

from ontomeasure.annotations.model import Annotations
from ontomeasure.engine.formula import Expr
from ontomeasure.engine.matching import MatchScorer
from ontomeasure.engine.scorer import FormulaScorer, Scorer
from ontomeasure.engine.statistics import LEFT, RIGHT, Same
from ontomeasure.errors import OptionError, unknown_option
from ontomeasure.measures.declaration import Declaration, find
from ontomeasure.measures.information import Evidence, IcSource, choose_ic
from ontomeasure.measures.matches import BestMatches
from ontomeasure.measures.measure import Execution, Measure
from ontomeasure.measures.pair import Pair, TermPair
from ontomeasure.measures.pool import Pool
from ontomeasure.measures.spaces import EntitySpace, TermSpace
from ontomeasure.ontology.model import ALL_NAMESPACES, Ontology


def default_measure(over: Ontology | Annotations) -> str:
    return "lin" if isinstance(over, Annotations) else "scd"


def measure(
    name: str | Declaration,
    over: Ontology | Annotations,
    *,
    ic: IcSource | None = None,
    combine: str | Declaration | None = None,
    namespace: str | None = None,
    threads: int | None = None,
    block_size: int | None = None,
    progress: bool = False,
    **parameters: Any,
) -> Measure:
    """Build a measure.

    Args:
        name: A name from `list_measures`, or your own declaration.
        over: An ontology, whose terms (or words) are then the items, or annotations, whose entities are.
        ic: A model's name, annotations, a file, or a mapping from term to −ln p. By default the annotations
            that the measure is over, else "seco".
        combine: How a term measure scores two sets. Over annotations the default is "best_match_mean".
            Over an ontology it lets lists of terms be items.
        namespace: Over an ontology, use only the terms, or a word's senses, in this namespace.
        threads: By default, every core that the process may use.
        block_size: Queries to a block of work. By default it follows the job.
        progress: Show a bar on a terminal while a bulk verb takes long.
        parameters: Those of the measure, its IC model and its combiner.

    >>> import ontomeasure as om
    >>> go = om.load("example:go")
    >>> round(om.measure("scd", go)("apoptotic process", "cell death"), 3)
    0.632
    """
    if not isinstance(over, Ontology | Annotations):
        raise OptionError(
            f"a measure is over an ontology or annotations, as loaded, not {type(over).__name__}"
        )
    execution = Execution(threads, block_size, progress)
    annotations = over if isinstance(over, Annotations) else None
    formula = _Formula(find(name, "term", "set"), over, ic, combine, parameters)
    ontology, declaration, combiner = formula.evidence.ontology, formula.declaration, formula.combiner
    scope = ALL_NAMESPACES if namespace is None else ontology.find_namespace(namespace)
    no_ic = np.isnan(formula.pair.ic) if formula.pair.uses_ic else np.zeros(len(ontology), bool)
    takes_sets = combiner is not None or declaration.level == "set"
    space: TermSpace
    if annotations is None:
        space = TermSpace(ontology, formula.terms, scope, formula.pair.undefined, no_ic, takes_sets)
    elif namespace is None or scope == annotations.namespace:
        space, scope = (
            EntitySpace(annotations, formula.terms, formula.pair.undefined, no_ic),
            annotations.namespace,
        )
    else:
        raise OptionError(
            f"these annotations are on {annotations.namespace}: give namespace to load_annotations"
        )

    as_declared = combiner is None and (declaration.level == "set" or not ontology.is_wordnet)
    options = {"ic": ic, "combine": combine, "namespace": namespace, **vars(execution), **parameters}
    return Measure(
        name=declaration.name,
        settings=formula.settings | ({} if scope == ALL_NAMESPACES else {"namespace": scope}),
        range=declaration.range,
        is_distance=declaration.is_distance,
        is_symmetric=formula.is_symmetric,
        is_metric=declaration.is_metric and as_declared,
        is_euclidean=declaration.is_euclidean and as_declared,
        space=space,
        scorer=formula.scorer,
        execution=execution,
        recipe=partial(measure, declaration, over, **options),
    )


class _Formula:
    """A declaration with its IC, combiner and parameters, which can be recorded for any two pools."""

    def __init__(
        self,
        declaration: Declaration,
        over: Ontology | Annotations,
        ic: IcSource | None,
        combine: str | Declaration | None,
        parameters: Mapping[str, Any],
    ) -> None:
        ontology, annotations = (over.ontology, over) if isinstance(over, Annotations) else (over, None)
        if declaration.level == "set" and combine is not None:
            raise OptionError(f"{declaration.name} compares whole sets, so it takes no combiner")
        if declaration.level == "term" and combine is None and annotations is not None:
            combine = "best_match_mean"
        self.declaration, self.combiner = declaration, None if combine is None else find(combine, "combiner")
        self.is_symmetric = declaration.is_symmetric and (self.combiner is None or self.combiner.is_symmetric)
        choice = choose_ic(ic, ontology, annotations)
        parts = [part for part in (declaration, self.combiner, choice.model) if part]
        self._settings = {part: part.settings(parameters) for part in parts}
        accepted = {name for part in parts for name in part.parameters}
        for unknown in parameters.keys() - accepted:
            options = accepted | {"ic", "combine", "namespace", "threads"}
            raise unknown_option(f"option of {declaration.name}", unknown, options)
        ic_settings = self._settings[choice.model] if choice.model else {}
        self._information = cache(lambda: choice.compute(ontology, ic_settings))
        self.evidence, self.terms = Evidence(ontology, choice.annotations or annotations), Pool(ontology.dag)
        self.pair, self._on_terms = self._record(self.terms, self.terms)
        self._on_swapped_terms = cache(lambda: self._record(self.terms, self.terms, swapped=True)[1])
        self.settings = dict(self._settings[declaration])
        if self.combiner:
            self.settings |= {"combine": self.combiner.name, **self._settings[self.combiner]}
        if self.pair.uses_ic:
            self.settings |= {"ic": choice.name} | {
                key: value for key, value in ic_settings.items() if key in parameters
            }

    def _record(self, left: Pool, right: Pool, swapped: bool = False) -> tuple[Pair, FormulaScorer]:
        kind = TermPair if self.declaration.level == "term" else Pair
        pair = kind(self.evidence, (left, right), self._information, swapped)
        expression = self.declaration(pair, **self._settings[self.declaration])
        if not isinstance(expression, Expr):
            raise OptionError(f"{self.declaration.name} must return a formula over the pair's statistics")
        return pair, FormulaScorer(expression, pair.same)

    def scorer(self, left: Pool, right: Pool) -> Scorer:
        if left is right is self.terms and self.combiner is None:
            return self._on_terms
        if self.declaration.level == "set":
            return self._record(left, right)[1]
        combiner = self.combiner or find("max", "combiner")  # a word scores as its best sense
        matches = (
            BestMatches(side, pool, self.declaration.is_distance)
            for side, pool in [(LEFT, left), (RIGHT, right)]
        )
        expression = combiner(*matches, **self._settings.get(combiner, {}))
        terms = self._on_terms, self._on_terms if self.declaration.is_symmetric else self._on_swapped_terms()
        return MatchScorer(
            expression, Same(left.keys, right.keys), (left.side, right.side), terms, self.is_symmetric
        )
