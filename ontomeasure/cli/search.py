"""The command that ranks."""

from typing import Annotated

from typer import Argument

import ontomeasure as om
from ontomeasure.cli.app import command
from ontomeasure.cli.options import Data, OneMeasure, Output, Scoring, option
from ontomeasure.measures.measure import Item
from ontomeasure.measures.search import default_ranking
from ontomeasure.output.tables import Table
from ontomeasure.readers.lists import read_queries
from ontomeasure.readers.source import Source


@command
def search(
    data: Data,
    words: Annotated[
        list[str] | None, Argument(metavar="QUERY...", help="One item, or several terms that form one query.")
    ] = None,
    *,
    measure: OneMeasure = None,
    queries: Annotated[str | None, option("Many queries, one to a line.", metavar="FILE")] = None,
    top: Annotated[int, option("How many matches to list; 10 by default.", "--top", "-k", metavar="K")] = 10,
    among: Annotated[str | None, option("Only ids with this prefix, such as OMIM.", metavar="PREFIX")] = None,
    scoring: Scoring,
    out: Output,
) -> None:
    """List the best matches of a query.

    \b
      ontomeasure search example:go TP53 -a example:genes --top 5
      ontomeasure search example:go GO:0006281 GO:0006915 -a example:genes
    """
    out.check()
    if bool(words) == bool(queries):
        raise om.OptionError("give either a query or --queries FILE")
    typed = read_queries(Source(queries), data.knows) if queries else {" ".join(words or []): words or []}
    asked = {name: _query(data, parts) for name, parts in typed.items()}
    name, defaults = (measure, {}) if measure else default_ranking(data.over)
    built = scoring.measure(data, name, *asked.values(), **defaults)
    found = zip(asked, built.nearest_each(asked, top, among), strict=True)
    rows = [(query, rank, *hit) for query, hits in found for rank, hit in enumerate(hits, 1)]
    table = Table.of_rows(["query", "rank", "id", "label", name], rows)
    shown = table if queries else Table(table.header[1:], table.columns[1:])
    out.write(shown, *filter(None, [queries]), *data.files, *scoring.files)


def _query(data: Data, words: list[str]) -> Item:
    """One item if the words together name one; otherwise a set of terms."""
    whole = " ".join(words)
    if data.over.candidates(whole):
        return whole
    if data.ontology.candidates(whole):
        return [whole]
    items = [data.item(word) for word in words]
    terms = [term for item in items for term in ([item] if isinstance(item, str) else item)]
    is_set = any(map(data.ontology.by_id, terms)) or all(map(data.ontology.candidates, terms))
    return terms if is_set else whole
