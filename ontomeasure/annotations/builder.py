"""From a reader's rows to entities with sets of live terms."""

import numpy as np

from ontomeasure.annotations.model import Annotations
from ontomeasure.annotations.rows import Column, Rows
from ontomeasure.errors import ReadError, choose, listing, warn
from ontomeasure.ontology.model import ALL_NAMESPACES, Ontology
from ontomeasure.ontology.names import Names
from ontomeasure.ragged import Ints, Mask, Ragged, sorted_unique

_GO_BRANCHES = ("biological_process", "molecular_function", "cellular_component")


def build(rows: Rows, ontology: Ontology, namespace: str | None = None, key: str = "id") -> Annotations:
    """Drop the rows that do not count, resolve the terms of the others and group them by entity."""
    if not len(rows.entities):
        raise ReadError.at(rows.source, "there are no annotations")
    keys = choose("key", key, {"id": rows.entities, "symbol": _symbols_or_ids(rows)})
    terms = rows.terms.apply(lambda text: _number(ontology, text), int)
    kept, dropped = np.ones(len(terms), bool), {}

    def drop(reason: str, marked: Mask) -> None:
        dropped[reason] = int(np.count_nonzero(kept & marked))
        kept[marked] = False

    for reason, marked in rows.dropped.items():
        drop(reason, marked)
    _report_unknown_terms(rows, ontology, kept, terms)
    drop("term not in the ontology", terms < 0)

    ids = sorted(keys.texts)
    place = dict(zip(ids, range(len(ids)), strict=True))
    entities = keys.apply(place.__getitem__, int)
    background = Ragged.from_pairs(entities[kept], terms[kept], len(ids))
    chosen = _default_namespace(ontology) if namespace is None else ontology.find_namespace(namespace)
    inside = ontology.in_namespace(chosen)
    drop("other namespace", ~inside[terms])
    sets = background.keep(inside[background.indices])
    if not len(sets.indices):
        present = {ontology.namespace_names[code] for code in ontology.namespace_codes[background.indices]}
        advice = f"; choose a namespace from {listing(sorted(present - {''}))} or all" if present else ""
        counts = listing((f"{count:,} {reason}" for reason, count in dropped.items() if count), 9)
        raise ReadError.at(rows.source, f"no row is left for namespace {chosen} (dropped: {counts}){advice}")
    dropped["repeated"] = int(np.count_nonzero(kept)) - len(sets.indices)

    annotated = np.flatnonzero(sets.sizes)
    order = np.concatenate([annotated, np.flatnonzero(sets.sizes == 0)])
    entities = np.argsort(order)[entities]
    return Annotations(
        ontology=ontology,
        source=rows.source,
        format=rows.format,
        release=rows.release,
        namespace=chosen,
        ids=tuple(ids[number] for number in annotated.tolist()),
        sets=sets.take(annotated),
        background=background,
        all_ids=_names(keys, entities),
        pooled_ids=_names(None if keys is rows.entities else rows.entities, entities),
        symbols=_names(rows.symbols, entities),
        names=_names(rows.names, entities),
        row_count=len(terms),
        dropped=dropped,
    )


def _number(ontology: Ontology, text: str) -> int:
    found = ontology.candidates(text)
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


def _report_unknown_terms(rows: Rows, ontology: Ontology, kept: Mask, terms: Ints) -> None:
    lost = np.flatnonzero(kept & (terms < 0))
    if not len(lost):
        return
    names = listing(dict.fromkeys(rows.terms.cells(lost)))
    if (terms < 0).all():
        raise ReadError.at(rows.source, f"none of its terms ({names}) is in {ontology.source}")
    warn(
        f"{rows.source} (release {rows.release or 'not stated'}): dropped {len(lost):,} rows whose terms "
        f"are not in {ontology.source} (release {ontology.release or 'not stated'}): {names}"
    )


def _names(column: Column | None, entities: Ints) -> Names:
    """The distinct texts that the rows of each entity have in a column."""
    if column is None:
        return Names([], entities[:0])
    pairs = sorted_unique((entities << 32 | column.codes)[column.apply(bool)])
    return Names([column.texts[code] for code in pairs.astype(np.int32).tolist()], pairs >> 32)
