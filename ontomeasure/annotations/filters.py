"""The user's choice of annotation rows."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ontomeasure.annotations.rows import Column, Rows
from ontomeasure.annotations.vocabulary import (
    EVIDENCE_CODES,
    EVIDENCE_GROUPS,
    QUALIFIERS,
    evidence_code,
    relations,
    taxon_id,
)
from ontomeasure.errors import OptionError, listing, unknown_option
from ontomeasure.ontology.model import Ontology
from ontomeasure.ragged import Ints, Mask

Choice: TypeAlias = str | int | Iterable[str | int] | None
Values: TypeAlias = tuple[str, ...] | None

_ASPECTS = frozenset("PICMH")


@dataclass(frozen=True)
class Filters:
    """As `load_annotations` describes them. None leaves the default."""

    namespace: str | None = None
    evidence: Values = None
    exclude_evidence: Values = None
    taxon: Values = None
    qualifier: Values = None
    subtree: Values = None
    aspect: Values = None


def values(choice: Choice, *, commas: bool = True) -> Values:
    """One value or several as a tuple.

    >>> values("IDA, IPI"), values(9606), values(None)
    (('IDA', 'IPI'), ('9606',), None)
    """
    if choice is None:
        return None
    texts = map(str, [choice] if isinstance(choice, str) or not isinstance(choice, Iterable) else choice)
    return tuple(part.strip() for text in texts for part in (text.split(",") if commas else [text]))


def unwanted(
    rows: Rows, filters: Filters, ontology: Ontology, terms: Ints, doubts: list[str]
) -> Iterator[tuple[str, Mask]]:
    """The rows that each filter drops, under the reason that `info` shows. Adds to `doubts`."""
    if filters.taxon is not None or (rows.all_species and rows.taxa is not None):
        taxa = _column(rows, rows.taxa, "taxon").map(taxon_id)
        if filters.taxon is not None:
            yield (
                "other taxon",
                ~taxa.apply(_chosen("taxon", filters.taxon, taxon_id, taxa.texts).__contains__),
            )
        elif len(taxa.texts) > 1:
            raise several_species(rows.source, taxa.texts)
    if filters.aspect is not None or rows.aspects is not None:
        aspects = _column(rows, rows.aspects, "aspect", "; GO's aspects are chosen with namespace")
        known = {"ALL", *_ASPECTS, *filter(None, map(str.upper, aspects.texts))}
        chosen = _chosen("aspect", ("P",) if filters.aspect is None else filters.aspect, str.upper, known)
        yield "other aspect", aspects.apply(lambda text: not chosen & {"ALL", text.upper() or "P"})
    for option, asked in [("evidence", filters.evidence), ("exclude_evidence", filters.exclude_evidence)]:
        if asked is not None and (asked or option == "evidence"):
            marked = _has_evidence(_column(rows, rows.evidence, "evidence"), asked, doubts)
            yield "evidence", ~marked if option == "evidence" else marked
    if filters.qualifier is not None:
        qualifiers = _column(rows, rows.qualifiers, "qualifier")
        known = set(QUALIFIERS).union(*map(relations, qualifiers.texts))
        chosen = _chosen("qualifier", filters.qualifier, _relation, known)
        yield "other qualifier", qualifiers.apply(lambda text: not chosen & relations(text))
    if filters.subtree is not None:
        inside = np.zeros(len(ontology), bool)
        for top in filters.subtree:
            inside[ontology.dag.reach(ontology.number(top), upward=False)] = True
        yield "outside the subtree", (terms >= 0) & ~inside[terms]


def several_species(source: str, taxa: Iterable[str]) -> OptionError:
    return OptionError(
        f"{source} holds several species ({listing(taxa)}): choose one with taxon, such as 9606 for human"
    )


def _column(rows: Rows, column: Column | None, name: str, advice: str = "") -> Column:
    if column is None:
        raise OptionError(f"{rows.source} ({rows.format}) has no {name} column to filter on{advice}")
    return column


def _chosen(
    kind: str, asked: Iterable[str], spelling: Callable[[str], str], known: Collection[str]
) -> set[str]:
    for name in asked:
        if spelling(name) not in known:
            raise unknown_option(kind, name, known)
    return set(map(spelling, asked))


def _relation(name: str) -> str:
    return min(relations(name.replace(" ", "_")), default=name)


def _has_evidence(column: Column, asked: Iterable[str], doubts: list[str]) -> Mask:
    codes = column.map(evidence_code)
    names = [code for name in asked for code in EVIDENCE_GROUPS.get(name.upper(), [name])]
    known = {*EVIDENCE_CODES, *map(str.lower, EVIDENCE_GROUPS), *filter(None, codes.texts)}
    chosen = _chosen("evidence code", names, evidence_code, known)
    if unclassified := [code for code in codes.texts if re.match("ECO:", code) and code not in chosen]:
        doubts.append(f"no evidence code is known for {listing(unclassified)}; to filter on them, name them")
    return codes.apply(chosen.__contains__)
