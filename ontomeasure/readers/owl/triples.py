"""From RDF triples to statements: OWL's encoding in RDF, plain RDFS, and SKOS."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from operator import itemgetter
from typing import TypeAlias

from ontomeasure.errors import ReadError
from ontomeasure.ontology.draft import Draft, Facts
from ontomeasure.ontology.identifiers import IS_A
from ontomeasure.ontology.relations import without_shortcuts
from ontomeasure.readers.owl.rules import (
    ANNOTATION_PROPERTIES,
    DEPRECATED,
    Expression,
    Links,
    Statements,
    Values,
    intersection,
    restriction,
)
from ontomeasure.readers.owl.vocabulary import BLANK, MAX_NESTING, OWL, RDF, RDFS, SKOS, SKOS_XL, too_deep
from ontomeasure.readers.source import ReadOptions

Table: TypeAlias = Mapping[str, Values]
Select: TypeAlias = Callable[[Collection[str]], Table]
"""Gives a graph's triples for each of some predicates."""

_TYPE, _SUBCLASS, _SUBPROPERTY = RDF + "type", RDFS + "subClassOf", RDFS + "subPropertyOf"
_EQUIVALENT, _INTERSECTION = OWL + "equivalentClass", OWL + "intersectionOf"
_PARTS = [
    *(RDF + name for name in ("first", "rest")),
    *(OWL + name for name in ("intersectionOf", "onProperty", "someValuesFrom", "onClass")),
    *(OWL + name for name in ("qualifiedCardinality", "minQualifiedCardinality")),
]
_CLASS_TYPES = [OWL + "Class", RDFS + "Class", OWL + "DeprecatedClass"]
_PROPERTY_TYPES = [
    RDF + "Property",
    *(f"{OWL}{kind}Property" for kind in ("Object", "Datatype", "Annotation")),
]
_CONCEPT = SKOS + "Concept"
_XL_LABELS = ["prefLabel", "altLabel", "hiddenLabel"]
_ISO_25964 = "http://purl.org/iso25964/skos-thes#"
_BROADER, _NARROWER = (
    [SKOS + way, *(_ISO_25964 + way + kind for kind in ("Generic", "Partitive", "Instantial"))]
    for way in ("broader", "narrower")
)
_CLOSURE = SKOS + "broaderTransitive", SKOS + "narrowerTransitive"
_MAPPINGS = {SKOS + "broadMatch", SKOS + "narrowMatch"}  # kinds of broader that lead to other vocabularies
_PREDICATES = ANNOTATION_PROPERTIES.union(
    [_TYPE, _SUBCLASS, _SUBPROPERTY, _EQUIVALENT, *_PARTS, *_BROADER, *_NARROWER, *_CLOSURE],
    (SKOS_XL + name for name in [*_XL_LABELS, "literalForm"]),
)


def draft_from_triples(select: Select, source: str, syntax: str, options: ReadOptions) -> Draft:
    """A graph is read as a thesaurus or as classes, by which kind of hierarchy link it has more of."""
    table = select(_PREDICATES)
    typed: defaultdict[str, list[str]] = defaultdict(list)
    for subject, kind, _ in table[_TYPE]:
        if not subject.startswith(BLANK):
            typed[kind].append(subject)
    classes, thesaurus = _classes(table, typed, source), _thesaurus(table, typed, select)
    own_links = [link for link in classes.stated[IS_A] if not link[1].startswith((SKOS, SKOS_XL))]
    is_thesaurus = (len(thesaurus.stated[IS_A]), len(thesaurus.classes)) > (
        len(own_links),
        len(classes.classes),
    )
    statements = thesaurus if is_thesaurus else classes

    statements.ontologies = [iri for iri, kind, _ in table[_TYPE] if kind == OWL + "Ontology"]
    statements.ontologies += typed[SKOS + "ConceptScheme"]
    statements.properties = {iri for kind in _PROPERTY_TYPES for iri in typed[kind]}
    statements.values.update({name: list(table[name]) for name in ANNOTATION_PROPERTIES})
    statements.values[DEPRECATED] += [(iri, "true", "") for iri in typed[OWL + "DeprecatedClass"]]
    forms: defaultdict[str, list[tuple[str, str | None]]] = defaultdict(list)
    for label, text, language in table[SKOS_XL + "literalForm"]:
        forms[label].append((text, language))
    for name in _XL_LABELS:
        statements.values[SKOS + name] += [
            (concept, *form) for concept, label, _ in table[SKOS_XL + name] for form in forms[label]
        ]

    draft = statements.draft(source, f"{'SKOS' if is_thesaurus else 'OWL'} ({syntax})", options)
    other = (
        "rdfs:subClassOf links, left out of a thesaurus" if is_thesaurus else "skos:broader links, left out"
    )
    if unused := own_links if is_thesaurus else thesaurus.stated[IS_A]:
        draft.notes[other] = [f"{child} < {parent}" for child, parent in unused]
    return draft


def _named(values: Values) -> Facts:
    return [
        (subject, target)
        for subject, target, language in values
        if language is None and not subject.startswith(BLANK) and not target.startswith(BLANK)
    ]


def _classes(table: Table, typed: Mapping[str, list[str]], source: str) -> Statements:
    statements, expressions = Statements(), _Expressions(table, source)
    statements.classes = [iri for kind in _CLASS_TYPES for iri in typed[kind]]
    statements.subproperties = _named(table[_SUBPROPERTY])
    datatypes = set(typed[RDFS + "Datatype"])
    for child, parent, language in table[_SUBCLASS]:
        if language is None and not child.startswith(BLANK):
            statements.subclass(child, expressions.at(parent))
    for one, other, language in table[_EQUIVALENT]:
        if language is None and one not in datatypes:
            statements.equivalent([expressions.at(one), expressions.at(other)])
    for defined, _, _ in table[_INTERSECTION]:
        if not defined.startswith(BLANK):  # as OWL 1 writes a definition
            statements.equivalent([defined, expressions.links(defined, 0)])
    return statements


class _Expressions:
    """The class expressions that blank nodes spell out."""

    def __init__(self, table: Table, source: str) -> None:
        self._source = source
        self._parts = {
            name.partition("#")[2]: {node: value for node, value, _ in table[name]} for name in _PARTS
        }
        self._known: dict[str, Links] = {}

    def at(self, node: str, depth: int = 0) -> Expression:
        if not node.startswith(BLANK):
            return node
        if node not in self._known:
            self._known[node] = self.links(node, depth)
        return self._known[node]

    def links(self, node: str, depth: int) -> Links:
        if depth > MAX_NESTING:
            raise too_deep(self._source)
        parts = self._parts
        if node in parts["intersectionOf"]:
            return intersection(
                [self.at(part, depth + 1) for part in self._list(parts["intersectionOf"][node])]
            )
        relation = parts["onProperty"].get(node, BLANK)
        filler = parts["someValuesFrom"].get(node) or parts["onClass"].get(node, BLANK)
        if relation.startswith(BLANK) or filler.startswith(BLANK):
            return ()
        if node in parts["someValuesFrom"]:
            return restriction(relation, filler)
        count = parts["qualifiedCardinality"].get(node) or parts["minQualifiedCardinality"].get(node, "0")
        return restriction(relation, filler, count)

    def _list(self, cell: str) -> list[str]:
        members: dict[str, str] = {}
        while cell in self._parts["first"] and cell not in members:
            members[cell], cell = self._parts["first"][cell], self._parts["rest"].get(cell, "")
        if cell != RDF + "nil":
            raise ReadError.at(self._source, "the list of an owl:intersectionOf has no end; is it cut off?")
        return list(members.values())


def _thesaurus(table: Table, typed: Mapping[str, list[str]], select: Select) -> Statements:
    subproperties = [pair for pair in _named(table[_SUBPROPERTY]) if pair[0] not in _MAPPINGS]
    upward, downward = _with_kinds(_BROADER, subproperties), _with_kinds(_NARROWER, subproperties)
    if custom := (upward | downward) - table.keys():
        table = {**table, **select(custom)}

    def links(upward: Collection[str], downward: Collection[str]) -> Facts:
        found = [link for name in sorted(upward) for link in _named(table[name])]
        found += [link[::-1] for name in sorted(downward) for link in _named(table[name])]
        return [link for link in dict.fromkeys(found) if groups.isdisjoint(link)]

    groups = {
        iri for kind in ("ConceptScheme", "Collection", "OrderedCollection") for iri in typed[SKOS + kind]
    }
    groups -= set(typed[_CONCEPT])
    edges = links(upward, downward)
    if not edges and (closure := links(_CLOSURE[:1], _CLOSURE[1:])):
        edges = without_shortcuts(closure, [])
    statements = Statements()
    has_kinds = _CONCEPT in map(itemgetter(1), table[_SUBCLASS])
    kinds = _with_kinds([_CONCEPT], _named(table[_SUBCLASS]) if has_kinds else [])
    statements.classes = [iri for kind in sorted(kinds) for iri in typed[kind]]
    for child, parent in edges:
        statements.subclass(child, parent)
    return statements


def _with_kinds(names: list[str], inclusions: Facts) -> set[str]:
    """Some properties or classes with all that the (narrow, broad) `inclusions` put below them."""
    below = defaultdict(list)
    for narrow, broad in inclusions:
        below[broad].append(narrow)
    found = list(names)
    for name in found:  # grows as it is read
        found += below.pop(name, [])
    return set(found)
