"""A table with a child and a parent to a row. Only the header or the user can say which is which."""

import re
from collections import Counter
from collections.abc import Sequence

from ontomeasure.errors import OptionError
from ontomeasure.ontology.draft import Draft
from ontomeasure.ontology.identifiers import IS_A, standard_relation
from ontomeasure.readers.cells import is_workbook, read_cells
from ontomeasure.readers.formats import ONTOLOGIES
from ontomeasure.readers.headings import TOP, plain
from ontomeasure.readers.source import Source
from ontomeasure.readers.table import Table, headings_among

_ID = r"(?:concept|term|class|node)?(?:id|ids|iri|uri|code|curie)"
_NAME = r"(?:preferred|pref|concept|term|class|node)?(?:label|name)"
_CHILD = r"(?:child|subclass|narrower|hyponym|subtype|subcategory)"
_PARENT = r"(?:parents?|superclass|broader|hypernym|supertype|isa|subclassof)"
# For each role, its headings, best first.
_HEADINGS = {
    "child": [
        _CHILD + _ID,
        f"{_CHILD}(?:term|concept|node)?",
        _ID,
        _CHILD + _NAME,
        f"term|concept|class|node|category|{_NAME}",
    ],
    "parent": [_PARENT + _ID, f"{_PARENT}(?:term|concept|node|class|category)?", _PARENT + _NAME],
    "relation": ["relation|relationship|predicate|(?:relation|relationship|edge)type"],
    "label": [f"(?:{_CHILD}|subject){_NAME}", _NAME, "term"],
    "parent label": [f"(?:{_PARENT}|object){_NAME}"],
}
_NO_PARENT = {
    "",
    "-",
    "NA",
    "N/A",
    "NULL",
    "null",
    "None",
    "nan",
    "NaN",
    "http://www.w3.org/2002/07/owl#Thing",
}
"""What exports write for a root's parent. A concept that has a row of its own may still be called so."""
_UNDIRECTED = re.compile(r"(?:source|target|from|to|subject|object|node|term|id)\d?(?:id)?")


def _recognises(source: Source) -> bool:
    if is_workbook(source) or (source.options.columns is not None and not source.is_folder):
        return True
    lines = [line for line in source.head[: 1 << 14].split("\n") if line.strip() and line[0] != "#"][:TOP]
    if not lines or lines[0].lstrip()[0] in "<{[\ufffd":
        return False
    split = sum(bool(re.search(r"[\t,;|]", line)) for line in lines)
    return 2 * split >= len(lines) or any(_roles(re.split(r"[\t,;| ]+", line)) for line in lines)


def _roles(header: Sequence[str]) -> dict[str, int]:
    """Where a header has its columns; empty unless it gives the direction."""
    names, roles = list(map(plain, header)), {}
    if {"subject", "object"} <= set(names) and {"predicate", "relation"} & set(names):
        roles = {"child": names.index("subject"), "parent": names.index("object")}
    for role, patterns in _HEADINGS.items():
        found = [
            place for pattern in patterns for place, name in enumerate(names) if re.fullmatch(pattern, name)
        ]
        if found := [place for place in found if place not in roles.values()]:
            roles.setdefault(role, found[0])
    return roles if {"child", "parent"} <= roles.keys() else {}


def _table(source: Source) -> tuple[Table, dict[str, int]]:
    columns = source.options.columns
    if columns is not None and not 2 <= len(columns) <= 4:
        raise OptionError(
            "columns must name the child's column and the parent's, then any relation and label"
        )
    names = set(map(plain, headings_among(columns or [])))

    def is_header(row: list[str]) -> bool:
        if names:
            return names <= set(map(plain, row))
        return bool(_roles(row)) or sum(bool(_UNDIRECTED.fullmatch(plain(cell))) for cell in row) > 1

    def heads_a_column(cell: str) -> bool:
        return plain(cell) in names or bool(re.fullmatch(f"{_CHILD}|{_PARENT}", plain(cell)))

    cells = read_cells(source, heads_a_column, several=True)
    rows, _ = cells.without_blanks(lambda cell: False)
    top = (number for number in range(min(len(cells), 10 * TOP)) if is_header(cells.row(number)))
    above = next((number for number in top if (rows.lines < cells.lines[number]).sum() < TOP), None)
    if above is None and columns is None:
        raise source.error(
            "not an ontology in a known format. If it is an edge list, nothing says which way its edges "
            "point: head the columns child and parent, or give columns, the child's first"
        )
    header = [] if above is None else cells.row(above)
    rows = rows if above is None else rows.take(rows.lines > cells.lines[above])
    if not len(rows):
        raise source.error("the table has no rows of data")
    table = Table(source.name, header, rows, lambda cell: False)
    roles = _roles(header)
    if columns is None:
        if not roles:
            raise source.error(
                f"the header ({', '.join(header)}) does not say which way the edges point: "
                "head the columns child and parent, or give columns, the child's first"
            )
        return table, roles
    chosen = dict(zip(_HEADINGS, map(table.find, columns), strict=False))
    if len(set(chosen.values())) < len(chosen):
        raise OptionError(f"columns names one column twice: {', '.join(columns)}")
    if any(
        roles.get(end) != chosen[end] for end in ("child", "parent")
    ):  # the labels may be another column's
        relation = re.compile(_HEADINGS["relation"][0])
        found = [place for place, heading in enumerate(header) if relation.fullmatch(plain(heading))]
        roles = {"relation": found[0]} if found else {}
    return table, {role: place for role, place in roles.items() if place not in chosen.values()} | chosen


@ONTOLOGIES.reader("edge list", _recognises, last_resort=True)
def read_edge_list(source: Source) -> Draft:
    table, roles = _table(source)
    table.check_widths()
    children, parents = table.items(roles["child"]), table.items(roles["parent"])
    if "" in children:
        orphans = [row for row, child in enumerate(children) if not child and not parents[row]]
        if orphans or not any(children):
            raise table.error("the row has neither a child nor a parent", orphans[0] if orphans else 0)
    if not table.header:
        _refuse_possible_header(table, children, parents)
    draft = Draft(source.name, "edge list", concepts=list(filter(None, dict.fromkeys(children))))
    for role, ends in [("label", children), ("parent label", parents)]:
        if role in roles:
            draft.labels += filter(all, dict.fromkeys(zip(ends, table.cells(roles[role]), strict=True)))

    means = _meanings(draft, set(parents), several=plain(table.heading(roles["parent"])) == "parents")
    relations = table.cells(roles["relation"]) if "relation" in roles else [""] * len(children)
    names = {
        text: standard_relation(text.removeprefix("biolink:").replace("subclass_of", IS_A)) or text or IS_A
        for text in set(relations)
    }
    for child, parent, relation in zip(children, parents, relations, strict=True):
        for target in means[parent] if child else []:
            draft.edges[names[relation]].append((child, target))
    draft.concepts += dict.fromkeys(target for parent in dict.fromkeys(parents) for target in means[parent])
    return draft


def _meanings(draft: Draft, parents: set[str], *, several: bool) -> dict[str, list[str]]:
    """The concepts that each cell of the parent column means: itself, those it lists, or one by its label."""
    ids, uses = set(draft.concepts), Counter(label for _, label in draft.labels)
    labelled = {label: id for id, label in draft.labels if uses[label] == 1 and label not in ids}
    means = {}
    for cell in parents:
        parts = [part.strip() for part in re.split(r"[|;,]", cell)] if cell not in ids else [cell]
        parts = parts if all(part in ids for part in parts) else cell.split("|") if several else [cell]
        means[cell] = [labelled.get(part, part) for part in parts if part in ids or part not in _NO_PARENT]
    return means


def _refuse_possible_header(table: Table, children: list[str], parents: list[str]) -> None:
    """A first row that is linked to no other may as well be a header of unusual words."""
    first = {children[0], parents[0]}
    if len(children) > 1 and all(first) and first.isdisjoint(children[1:]) and first.isdisjoint(parents[1:]):
        raise table.error(
            "this row may be a header or an edge: give columns by their headings, or add a header", 0
        )
