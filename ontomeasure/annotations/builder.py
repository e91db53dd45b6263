"""From a reader's rows to entities with sets of live terms."""

from dataclasses import replace

import numpy as np

from ontomeasure.annotations import frequencies
from ontomeasure.annotations.filters import Filters, unwanted
from ontomeasure.annotations.model import UNRESOLVED, Annotations
from ontomeasure.annotations.rows import Column, Rows
from ontomeasure.annotations.vocabulary import evidence_code, is_negated
from ontomeasure.errors import ReadError, choose, listing
from ontomeasure.ontology.model import ALL_NAMESPACES, Ontology
from ontomeasure.ontology.names import Names
from ontomeasure.ragged import Ints, Mask, Ragged, sorted_unique

_GO_BRANCHES = ("biological_process", "molecular_function", "cellular_component")


def build(rows: Rows, ontology: Ontology, filters: Filters, key: str = "id") -> Annotations:
    """Drop the rows that do not count, resolve the terms of the others and group them by entity."""
    stated = rows.terms.apply(bool)
    if not stated.any():
        raise ReadError.at(rows.source, "there are no annotations")
    terms = rows.terms.apply(lambda text: _number(ontology, text), int)
    if (terms < 0).all():
        names = listing(filter(None, rows.terms.texts))
        raise ReadError.at(rows.source, f"none of its terms ({names}) is in {ontology.source}")
    rows = _with_distinct_ids(rows)
    keys = choose("key", key, {"id": lambda rows: rows.entities, "symbol": _symbols_or_ids})(rows)
    chosen = (
        _default_namespace(ontology)
        if filters.namespace is None
        else ontology.find_namespace(filters.namespace)
    )
    inside = ontology.in_namespace(chosen)
    kept, dropped, doubts = (
        np.ones(len(terms), bool),
        dict(rows.left_out),
        frequencies.doubts(rows.frequencies),
    )

    def drop(reason: str, marked: Mask) -> None:
        dropped[reason] = dropped.get(reason, 0) + int(np.count_nonzero(kept & marked))
        kept[marked] = False

    if not stated.all():
        drop("no term", ~stated)
    if "" in rows.entities.texts:
        drop("no entity", ~rows.entities.apply(bool))
        doubts.append(f"dropped {dropped['no entity']:,} rows that name no entity")
    negated = np.zeros(len(terms), bool) if rows.qualifiers is None else rows.qualifiers.apply(is_negated)
    denied = negated.copy()
    if rows.qualifiers is not None:
        drop("NOT", negated)
    if rows.evidence is not None and rows.aspects is None:
        drop("ND", rows.evidence.apply(lambda text: evidence_code(text) == "ND"))
    if rows.frequencies is not None:
        drop("zero frequency", zero := rows.frequencies.apply(frequencies.is_zero))
        denied |= zero
    wanted = terms >= 0
    for reason, marked in unwanted(rows, filters, ontology, terms, doubts):
        drop(reason, marked)
        wanted &= ~marked
    unresolved = list(dict.fromkeys(rows.terms.cells(np.flatnonzero(kept & (terms < 0)))))
    drop(UNRESOLVED, terms < 0)

    ids = sorted(keys.texts)
    place = dict(zip(ids, range(len(ids)), strict=True))
    entities = keys.apply(place.__getitem__, int)
    background = Ragged.from_pairs(entities[kept], terms[kept], len(ids))
    term_rows = np.bincount(terms[kept], minlength=len(ontology)) * (inside | ontology.branches.any())
    drop("other namespace", ~inside[terms])
    sets = background.keep(inside[background.indices])
    if not len(sets.indices):
        raise _nothing_left(rows, ontology, background, chosen, dropped)
    dropped["repeated"] = int(np.count_nonzero(kept)) - len(sets.indices)

    annotated = np.flatnonzero(sets.sizes)
    order = np.concatenate([annotated, np.flatnonzero(sets.sizes == 0)])
    entities, sets = np.argsort(order)[entities], sets.take(annotated)
    entries, asserted = _Entries(sets), wanted & inside[terms] & (entities < len(annotated))
    absent = np.flatnonzero(asserted & denied)
    absent = absent[entries.find(entities[absent], terms[absent]) < 0]
    frequency = np.full(len(sets.indices), np.nan)
    if rows.frequencies is not None:
        seen = np.flatnonzero(asserted & ~negated)
        places = entries.find(entities[seen], terms[seen])
        frequency = frequencies.pool(
            rows.frequencies.take(seen[places >= 0]), places[places >= 0], len(frequency)
        )
    return Annotations(
        ontology=ontology,
        source=rows.source,
        format=rows.format,
        release=rows.release,
        namespace=chosen,
        ids=tuple(ids[number] for number in annotated.tolist()),
        sets=sets,
        frequency=frequency,
        absent=Ragged.from_pairs(entities[absent], terms[absent], len(annotated)),
        background=background,
        term_rows=term_rows,
        all_ids=_names(keys, entities),
        pooled_ids=_names(None if keys is rows.entities else rows.entities, entities),
        symbols=_names(rows.symbols, entities),
        names=_names(rows.names, entities),
        other_ids=_other_ids(rows, entities),
        row_count=len(terms) + sum(rows.left_out.values()),
        dropped=dropped,
        unresolved=unresolved,
        doubts=doubts,
    )


class _Entries:
    """Finds where sets store an entity's term."""

    def __init__(self, sets: Ragged) -> None:
        self._keys = sets.owners().astype(np.int64) << 32 | sets.indices

    def find(self, entities: Ints, terms: Ints) -> Ints:
        """The places, with -1 where the entity does not have the term."""
        keys = entities << 32 | terms
        places = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        return np.where(self._keys[places] == keys, places, -1)


def _nothing_left(
    rows: Rows, ontology: Ontology, background: Ragged, namespace: str, dropped: dict[str, int]
) -> ReadError:
    present = {ontology.namespace_names[code] for code in ontology.namespace_codes[background.indices]}
    advice = f"; choose a namespace from {listing(sorted(present - {''}))} or all" if present else ""
    scope = "" if namespace == ALL_NAMESPACES else f" for namespace {namespace}"
    counts = listing((f"{count:,} {reason}" for reason, count in dropped.items() if count), 12)
    return ReadError.at(rows.source, f"no row is left{scope} (dropped: {counts}){advice}")


def _with_distinct_ids(rows: Rows) -> Rows:
    """An id that two databases use names two entities, so there it takes the database's prefix."""
    if rows.databases is None or len(rows.databases.texts) < 2:
        return rows
    databases = rows.databases.map(str.casefold)
    pairs = sorted_unique(rows.entities.codes.astype(np.int64) << 32 | databases.codes)
    shared = (np.bincount(pairs >> 32, minlength=len(rows.entities.texts)) > 1)[rows.entities.codes]
    if not shared.any():
        return rows
    every = np.arange(len(shared))
    cells = zip(shared.tolist(), rows.databases.cells(every), rows.entities.cells(every), strict=True)
    return replace(rows, entities=Column.of(f"{db}:{id}" if both else id for both, db, id in cells))


def _other_ids(rows: Rows, entities: Ints) -> Names:
    if rows.databases is None:
        return Names([], entities[:0])
    some = np.full(len(rows.entities.texts), -1)
    some[rows.entities.codes] = np.arange(len(entities))
    some = some[some >= 0]
    pairs = list(zip(rows.databases.cells(some), rows.entities.cells(some), strict=True))
    bare = [n for n, (db, id) in enumerate(pairs) if id.startswith(f"{db}:")]
    texts = [f"{db}:{id}" for db, id in pairs] + [pairs[n][1].partition(":")[2] for n in bare]
    return Names(texts, entities[np.concatenate([some, some[bare]])])


def _number(ontology: Ontology, text: str) -> int:
    found = ontology.candidates(text) if text else []
    return found[0] if len(found) == 1 else -1


def _symbols_or_ids(rows: Rows) -> Column:
    if rows.symbols is None:
        return rows.entities
    both = Column.of([*rows.symbols.texts, *rows.entities.texts])
    codes = np.where(
        rows.symbols.apply(bool), rows.symbols.codes, len(rows.symbols.texts) + rows.entities.codes
    )
    used, codes = np.unique(both.codes[codes], return_inverse=True)
    return Column([both.texts[code] for code in used.tolist()], codes)


def _default_namespace(ontology: Ontology) -> str:
    """Biological process where the ontology has it beside another branch of GO."""
    branches = [name for name in _GO_BRANCHES if name in ontology.namespace_names]
    return _GO_BRANCHES[0] if _GO_BRANCHES[0] in branches and len(branches) > 1 else ALL_NAMESPACES


def _names(column: Column | None, entities: Ints) -> Names:
    """The distinct texts that the rows of each entity have in a column."""
    if column is None:
        return Names([], entities[:0])
    pairs = sorted_unique((entities << 32 | column.codes)[column.apply(bool)])
    return Names([column.texts[code] for code in pairs.astype(np.int32).tolist()], pairs >> 32)
