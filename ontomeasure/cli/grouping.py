"""The commands that ask which items belong together."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

import ontomeasure as om
from ontomeasure.analysis.coordinates import check_map
from ontomeasure.cli.app import command, tell
from ontomeasure.cli.options import Data, OneMeasure, Output, Scoring, option
from ontomeasure.measures.measure import Item
from ontomeasure.output.clusters import member_table, summary_table
from ontomeasure.output.figures import picture_format
from ontomeasure.output.tables import Table
from ontomeasure.readers.lists import read_items
from ontomeasure.readers.records import read_records
from ontomeasure.readers.source import Source

_NAMED_IN_A_WARNING = 10


@dataclass
class Listed:
    items_file: Annotated[
        str | None,
        Argument(
            metavar="[ITEMS_FILE]", help="An item to a line; - for standard input. By default, every item."
        ),
    ] = None
    column: Annotated[str | None, option("The column that holds the items.", metavar="NAME")] = None

    def read(self, data: Data) -> list[Item] | None:
        if self.items_file is None:
            return None
        return list(data.items(read_items(Source(self.items_file), data.knows, self.column)))

    @property
    def files(self) -> list[str]:
        return [self.items_file] if self.items_file else []


@dataclass
class Tree:
    method: Annotated[
        str, option("The linkage; average by default.", metavar="average|complete|single|weighted|ward")
    ] = "average"
    count: Annotated[
        int | None,
        option("Cut into K clusters. By default the distances decide.", "-k", "--count", metavar="K"),
    ] = None
    height: Annotated[float | None, option("Cut at this distance.", metavar="D")] = None


@dataclass
class Rows:
    table: Annotated[
        str | None, option("Cluster the rows of a table of numbers, categories and concepts.", metavar="FILE")
    ] = None
    kind: Annotated[
        list[str] | None,
        option(
            "Take a column as numeric, categorical, concept, name or ignore. Repeatable.",
            metavar="COLUMN=KIND",
        ),
    ] = None
    weight: Annotated[list[str] | None, option("A column's weight. Repeatable.", metavar="COLUMN=W")] = None

    def cluster(self, data: Data, scoring: Scoring, measure: str | None, tree: Tree) -> om.Clustering:
        kinds, weights = _by_column(self.kind), _by_column(self.weight)
        for name, text in weights.items():
            with suppress(ValueError):  # the library says what is wrong with it
                weights[name] = float(text)
        records = read_records(Source(self.table or ""), data.knows)
        built = scoring.measure(data, measure, *data.items(list(set(records.rows.flat))))
        found = om.cluster_table(built, records, kinds=kinds, weights=weights, **vars(tree))
        tell(f"distance: {found.distances.description}")
        return found


def _by_column(settings: list[str] | None) -> dict[str, Any]:
    for setting in settings or []:
        if "=" not in setting:
            raise om.OptionError(f"write {setting!r} as COLUMN=VALUE")
    return {
        name: value.strip().lower() for name, _, value in (text.rpartition("=") for text in settings or [])
    }


@dataclass
class Extras:
    newick: Annotated[str | None, option("Also write the tree.", metavar="FILE")] = None
    heatmap: Annotated[str | None, option("Also draw a heat map, as PNG or SVG.", metavar="FILE")] = None
    map: Annotated[str | None, option("Also draw the items in the plane.", metavar="FILE")] = None
    coordinates: Annotated[
        str | None, option("Add x and y to the table, and use them for --map.", metavar="mds|tsne")
    ] = None
    title: Annotated[str, option("A title for the pictures.", metavar="TEXT")] = ""

    def check(self, out: Output) -> None:
        """Refuse before any long work."""
        out.check()
        for picture in filter(None, (self.heatmap, self.map)):
            picture_format(picture)
        check_map(self.coordinates or "mds")
        paths = [Path(name).resolve() for name in (self.newick, self.heatmap, self.map, out.output) if name]
        if len(set(paths)) < len(paths):
            raise om.OptionError("two of the outputs have the same name")


@command
def cluster(
    data: Data,
    listed: Listed,
    *,
    measure: OneMeasure = None,
    tree: Tree,
    summary: Annotated[bool, option("A row for each cluster, not for each item.", "--summary")] = False,
    extras: Extras,
    rows: Rows,
    scoring: Scoring,
    out: Output,
) -> None:
    """Group terms, entities or a table's rows, and name each group.

    \b
      ontomeasure cluster example:go -a example:genes --summary
      ontomeasure cluster example:skos --method ward -k 4 --heatmap hobbies.png --newick hobbies.nwk
    """
    extras.check(out)
    if (listed.files or listed.column) if rows.table else (rows.kind or rows.weight):
        raise om.OptionError(
            "--kind and --weight go with --table FILE, and a list of items or --column without it"
        )
    if rows.table:
        found = rows.cluster(data, scoring, measure, tree)
    else:
        items = listed.read(data)
        found = om.cluster(scoring.measure(data, measure, *(items or [])), items, **vars(tree))
    _list_dropped(found.dropped)
    inputs = [*listed.files, *filter(None, [rows.table]), *data.files, *scoring.files]
    kind: Any = extras.coordinates
    points = found.coordinates(kind) if kind else None
    if extras.newick:
        om.write_newick(found, extras.newick, inputs=inputs)
    if extras.heatmap:
        om.draw_heatmap(found, extras.heatmap, title=extras.title, inputs=inputs)
    if extras.map:
        om.draw_map(found, extras.map, points=points, title=extras.title, inputs=inputs)
    out.write(summary_table(found) if summary else member_table(found, points), *inputs)


@command
def report(
    data: Data,
    listed: Listed,
    *,
    output: Annotated[
        str, option("The page; report.html by default.", "-o", "--output", metavar="FILE")
    ] = "report.html",
    measure: OneMeasure = None,
    tree: Tree,
    title: Annotated[str, option("The page's title.", metavar="TEXT")] = "Semantic similarity",
    scoring: Scoring,
) -> None:
    """Write one HTML file in which to search, sort and see why items are alike. At most 1,000 items.

    \b
      ontomeasure report example:go -a example:genes -o genes.html
    """
    items = listed.read(data)
    built = scoring.measure(data, measure, *(items or []))
    inputs = [*listed.files, *data.files, *scoring.files]
    found = om.write_report(built, output, items, title=title, inputs=inputs, **vars(tree))
    tell(f"wrote {output}: {len(found.items):,} items in {found.count:,} clusters")


@command
def cohesion(
    data: Data,
    items_file: Annotated[str, Argument(metavar="ITEMS_FILE", help="The group; - for standard input.")],
    *,
    measure: OneMeasure = None,
    column: Annotated[str | None, option("The column that holds the group.", metavar="NAME")] = None,
    background: Annotated[
        str | None, option("What it was chosen from; by default all.", metavar="FILE")
    ] = None,
    draws: Annotated[int, option("How many random groups; 9,999 by default.", metavar="N")] = 9999,
    matched: Annotated[bool, option("Draw entities with about as many terms.", "--matched")] = False,
    seed: Annotated[int, option("For the random groups; 0 by default.", metavar="N")] = 0,
    scoring: Scoring,
    out: Output,
) -> None:
    """Test whether a group is more alike than random groups of its size.

    \b
      echo PFKM,PGK1,ENO1,PKM,GPI | ontomeasure cohesion example:go - -a example:genes
    """
    out.check()
    group, others = Listed(items_file, column), Listed(background)
    items, population = group.read(data) or [], others.read(data)
    built = scoring.measure(data, measure)
    found = om.cohesion(built, items, background=population, draws=draws, matched=matched, seed=seed)
    _list_dropped(found.dropped)
    table = Table.of_rows(["measure", *found._fields[:-1]], [[built.name, *found[:-1]]])
    out.write(table, *group.files, *others.files, *data.files, *scoring.files)


def _list_dropped(dropped: list[str]) -> None:
    if len(dropped) > _NAMED_IN_A_WARNING:
        tell(f"dropped: {', '.join(dropped)}")
