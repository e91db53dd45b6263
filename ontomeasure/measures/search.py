"""Ranking with the measure that suits the data."""

from typing import Any

from ontomeasure.annotations.model import Annotations
from ontomeasure.measures.build import default_measure, measure
from ontomeasure.measures.measure import Item, Items
from ontomeasure.measures.results import Hit
from ontomeasure.ontology.model import Ontology


def default_ranking(over: Ontology | Annotations) -> tuple[str, dict[str, Any]]:
    """A measure's name and options. A patient shows only part of a disease, so that ranking is directed."""
    if isinstance(over, Annotations) and over.ontology.ids[over.sets.indices[0]].startswith("HP:"):
        return "resnik", {"combine": "best_match_directed"}
    return default_measure(over), {}


def search(
    over: Ontology | Annotations, query: Item, k: int = 10, among: str | Items | None = None
) -> list[Hit]:
    """`nearest`, with the default ranking for these annotations or this ontology."""
    name, options = default_ranking(over)
    if isinstance(over, Ontology) and not isinstance(query, str):
        options = {"combine": "best_match_mean"}
    return measure(name, over, **options).nearest(query, k, among)
