"""Binding a declaration to an ontology or to annotations."""

import math
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from ontomeasure.annotations.model import Annotations
from ontomeasure.errors import OptionError, choose
from ontomeasure.measures.binding import Binding
from ontomeasure.measures.declaration import Declaration, find, list_measures
from ontomeasure.measures.information import IcSource
from ontomeasure.measures.measure import Execution, Measure
from ontomeasure.measures.spaces import EntitySpace, TermSpace
from ontomeasure.measures.term_pair import PATHS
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
    path: str = PATHS[0],
    direction: Literal["similarity", "distance"] | None = None,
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
        path: What path measures take for a path's length: "shortest_via_ancestor", "shortest_via_lca",
            "longest_via_lca" or "undirected".
        direction: Have any measure as a "similarity" or a "distance"; see `Measure.as_distance`.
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
    binding = Binding(find(name, "term", "set"), over, ic, combine, path, parameters)
    ontology, declaration, undefined = binding.evidence.ontology, binding.declaration, binding.pair.undefined
    scope = ALL_NAMESPACES if namespace is None else ontology.find_namespace(namespace)
    space: TermSpace
    if isinstance(over, Ontology):
        takes_sets = binding.combiner is not None or declaration.level == "set"
        space = TermSpace(ontology, binding.terms, scope, undefined, binding.no_ic, takes_sets)
    elif namespace is None or scope == over.namespace:
        space, scope = EntitySpace(over, binding.terms, undefined, binding.no_ic), over.namespace
    else:
        raise OptionError(f"these annotations are on {over.namespace}: give namespace to load_annotations")

    # Different sets can have the same ancestors, and a word is as near to another as its nearest sense.
    on_concepts = binding.combiner is None and declaration.level == "term" and not ontology.is_wordnet
    options = {
        "ic": ic,
        "combine": combine,
        "namespace": namespace,
        "path": path,
        **vars(execution),
        **parameters,
    }
    built = Measure(
        name=declaration.name,
        settings=binding.settings | ({} if scope == ALL_NAMESPACES else {"namespace": scope}),
        range=binding.scale.range,
        is_distance=binding.scale.is_distance,
        is_symmetric=binding.is_symmetric,
        is_metric=declaration.is_metric and on_concepts,
        is_euclidean=declaration.is_euclidean and (on_concepts or declaration.level == "set"),
        space=space,
        scorer=binding.scorer,
        execution=execution,
        recipe=partial(measure, declaration, over, **options),
        binding=binding,
    )
    if direction is None:
        return built
    return choose(
        "direction", direction, {"similarity": built.as_similarity, "distance": built.as_distance}
    )()


def information_content(
    over: Ontology | Annotations, ic: IcSource | None = None, **parameters: Any
) -> dict[str, float]:
    """The IC of each term that has one, with `ic` and its parameters as for `measure`."""
    binding = Binding(find("resnik", "term"), over, ic, None, PATHS[0], parameters)
    values = zip(binding.evidence.ontology.ids, binding.pair.ic.tolist(), strict=True)
    return {term: value for term, value in values if not math.isnan(value)}


def every_measure(over: Ontology | Annotations, **options: Any) -> dict[str, Measure]:
    """Each built-in measure that suits the data and the options, by name."""
    uncombined: dict[str, Any] = options | {"combine": None}
    measure(default_measure(over), over, **uncombined)  # a bad option is an error, not a misfit
    if options.get("combine"):
        find(options["combine"], "combiner")
    built = {}
    for declaration in list_measures("term") + (
        list_measures("set") if isinstance(over, Annotations) else []
    ):
        with suppress(OptionError):  # it needs annotations, another kind of IC, or another combiner
            own = uncombined if declaration.level == "set" else options
            built[declaration.name] = measure(declaration, over, **own)
    return built
