"""What OWL's statements mean for the hierarchy, whatever syntax they came in.

A class expression is kept only as far as it gives edges: it is a class's IRI, or the (relation, class) links
that all of its members have. A union, a complement or an `only` restriction has none.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain
from operator import itemgetter
from typing import TypeAlias

from ontomeasure.ontology.draft import Draft, Facts
from ontomeasure.ontology.identifiers import IS_A, OBO, local_name, shorten
from ontomeasure.readers.owl.vocabulary import BLANK, DC_TERMS, OBO_IN_OWL, OWL, RDF, RDFS, SKOS, XSD
from ontomeasure.readers.source import ReadOptions

Links: TypeAlias = tuple[tuple[str, str], ...]
Expression: TypeAlias = str | Links
Values: TypeAlias = list[tuple[str, str, str | None]]
"""One property's (subject, value, language). The language is "" for plain text and None for an IRI."""

# Within one language, an earlier property is preferred.
_LABELS = [SKOS + "prefLabel", RDFS + "label"]
_DEFINITIONS = [OBO + "IAO_0000115", SKOS + "definition", RDFS + "comment"]
_SYNONYMS = [OBO_IN_OWL + "hasExactSynonym", SKOS + "altLabel", SKOS + "hiddenLabel", SKOS + "notation"]
_REPLACEMENTS = [OBO + "IAO_0100001", DC_TERMS + "isReplacedBy"]
_NAMESPACE, _ALT_ID, _SHORTHAND = (
    OBO_IN_OWL + name for name in ("hasOBONamespace", "hasAlternativeId", "shorthand")
)
DEPRECATED, VERSION_IRI, IMPORTS = OWL + "deprecated", OWL + "versionIRI", OWL + "imports"
_VERSIONS = [VERSION_IRI, OWL + "versionInfo"]
ANNOTATION_PROPERTIES = frozenset(chain(_LABELS, _DEFINITIONS, _SYNONYMS, _REPLACEMENTS, _VERSIONS)).union(
    [_NAMESPACE, _ALT_ID, _SHORTHAND, DEPRECATED, IMPORTS]
)

_OBSOLETE_CLASS = OBO_IN_OWL + "ObsoleteClass"
_NOT_CONCEPTS = {OWL + "Thing", OWL + "Nothing", RDFS + "Resource", _OBSOLETE_CLASS}
_OBO_RELEASE = re.compile(rf"{re.escape(OBO)}[^/]+/(.+)/[^/]+")


def links(expression: Expression) -> Links:
    return ((IS_A, expression),) if isinstance(expression, str) else expression


def intersection(members: Iterable[Expression]) -> Links:
    return tuple(dict.fromkeys(chain.from_iterable(map(links, members))))


def restriction(relation: str, filler: str, at_least: str = "1") -> Links:
    """`relation some filler`, or a minimum or exact cardinality."""
    if filler.startswith((XSD, RDF, RDFS)):
        return ()
    return ((relation, filler),) if at_least.strip().lstrip("+0").isdigit() else ()


class Statements:
    """A syntax's reader adds what it finds here, by full IRI, and then asks for the draft."""

    def __init__(self) -> None:
        self.ontologies: list[str] = []
        self.classes: list[str] = []
        self.properties: set[str] = set()
        self.subproperties: Facts = []
        self.values: defaultdict[str, Values] = defaultdict(list)
        """By property. Only `ANNOTATION_PROPERTIES` are used."""
        self.prefixes: dict[str, str] = {}
        self.stated: defaultdict[str, Facts] = defaultdict(list)
        self._implied: defaultdict[str, Facts] = defaultdict(list)
        self._equivalents: Facts = []

    def subclass(self, child: Expression, parent: Expression) -> None:
        if isinstance(child, str):  # otherwise a general class axiom, which holds only in a context
            self.classes.append(child)
            for relation, target in links(parent):
                self.stated[relation].append((child, target))

    def equivalent(self, members: list[Expression]) -> None:
        named = [member for member in members if isinstance(member, str)]
        self._equivalents += [(named[0], other) for other in named[1:]]
        for defined in [name for name in named if name not in _NOT_CONCEPTS][:1]:
            self.classes.append(defined)
            for relation, target in intersection(part for part in members if not isinstance(part, str)):
                self._implied[relation].append((defined, target))

    def draft(self, source: str, format: str, options: ReadOptions) -> Draft:
        draft, short = Draft(source, format, prefixes=self.prefixes), cache(shorten)

        def between_concepts(pairs: Facts) -> Facts:
            return [
                (short(a), short(b)) for a, b in pairs if a not in _NOT_CONCEPTS and b not in _NOT_CONCEPTS
            ]

        def texts(*properties: str) -> Facts:
            found = chain.from_iterable(self.values[name] for name in properties)
            return [(short(iri), text.strip()) for iri, text, language in found if language is not None]

        def best_first(properties: list[str]) -> Facts:
            rank = cache(options.language_rank)
            found = sorted(
                (rank(language), order, language.lower(), (short(iri), text.strip()))
                for order, name in enumerate(properties)
                for iri, text, language in self.values[name]
                if language is not None and text.strip()
            )
            draft.language_ranks |= {fact: rank for rank, _, language, fact in reversed(found) if language}
            return list(map(itemgetter(3), found))

        for found, kept in [(self.stated, draft.edges), (self._implied, draft.implied)]:
            for relation, pairs in found.items():
                kept[short(relation)] += between_concepts(pairs)
        draft.equivalents = between_concepts(self._equivalents)
        draft.labels, draft.definitions = best_first(_LABELS), best_first(_DEFINITIONS)
        draft.synonyms = texts(*_SYNONYMS)
        draft.concepts = _declared(
            [short(iri) for iri in dict.fromkeys(self.classes) if iri not in _NOT_CONCEPTS], draft
        )
        draft.namespaces = texts(_NAMESPACE)
        draft.alt_ids = [(concept, _reference(old)) for concept, old in texts(_ALT_ID)]
        draft.replaced_by = [
            (short(old), _reference(new)) for name in _REPLACEMENTS for old, new, _ in self.values[name]
        ]
        relations = {*map(short, self.properties), *draft.edges, *draft.implied} - {IS_A}
        draft.obsolete = {
            *(name for name, text in texts(DEPRECATED) if text.lower() in ("true", "1")),
            *(short(child) for child, parent in self.stated[IS_A] if parent == _OBSOLETE_CLASS),
        } - (relations | set(self.ontologies))
        draft.relation_names = [fact for fact in draft.labels if fact[0] in relations]
        draft.shorthands = {iri: local_name(iri) for iri in relations if iri.startswith(OBO) and "#" in iri}
        draft.shorthands |= texts(_SHORTHAND)
        draft.subrelations = [(short(narrow), short(broad)) for narrow, broad in self.subproperties]
        self._add_header(draft)
        return draft

    def _add_header(self, draft: Draft) -> None:
        own = set(self.ontologies)

        def values(*properties: str) -> list[str]:
            return [text for name in properties for iri, text, _ in self.values[name] if iri in own]

        draft.iris = [*self.ontologies, *values(VERSION_IRI)]
        draft.imports = [iri for _, iri, _ in self.values[IMPORTS] if not iri.startswith(BLANK)]
        for version in values(*_VERSIONS)[:1]:
            draft.release = found[1] if (found := _OBO_RELEASE.fullmatch(version)) else version.strip()


def _declared(classes: list[str], draft: Draft) -> list[str]:
    """Without the bare names that are only there to be mapped to, so that none stands for its equivalent."""
    if not draft.equivalents:
        return classes
    labelled = set(map(itemgetter(0), draft.labels))
    bare = {a if b in labelled else b for a, b in draft.equivalents if (a in labelled) != (b in labelled)}
    return [name for name in classes if name not in bare]


def _reference(text: str) -> str:
    """The id that an annotation gives as an IRI, as a CURIE or as the end of an OBO PURL."""
    text = text.strip()
    return shorten(text) if ":" in text else shorten(OBO + text).removeprefix(OBO)
