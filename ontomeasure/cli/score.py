"""The commands that score items."""

from typing import Annotated, Any

from typer import Argument

import ontomeasure as om
from ontomeasure.cli.app import command
from ontomeasure.cli.options import Data, Measures, OneMeasure, Output, Scoring, option, split
from ontomeasure.output.tables import Table
from ontomeasure.readers.lists import read_items, read_pairs
from ontomeasure.readers.source import Source

_ITEM = "A term, word or entity, or terms joined by commas."
Missing = Annotated[
    str, option("What a missing item gives: NaN and a warning by default.", metavar="warn|error|drop")
]


@command
def compare(
    data: Data,
    a: Annotated[str, Argument(metavar="A", help=_ITEM)],
    b: Annotated[str, Argument(metavar="B", help=_ITEM)],
    *,
    measure: Measures = None,
    scoring: Scoring,
    out: Output,
) -> None:
    """Score one pair.

    \b
      ontomeasure compare example:go "apoptotic process" "cell death" -m scd -m lin
      ontomeasure compare example:go TP53 BRCA1 -a example:genes
    """
    items = data.item(a), data.item(b)
    measures = scoring.measures(data, measure, *items)
    scores = [built(*items) for built in measures.values()]
    out.write(Table.of_rows(["a", "b", *measures], [[a, b, *scores]]), *data.files, *scoring.files)


@command
def pairs(
    data: Data,
    pairs_file: Annotated[
        str, Argument(metavar="PAIRS_FILE", help="A table with two items to a row; - for standard input.")
    ],
    *,
    measure: Measures = None,
    columns: Annotated[str | None, option("The two columns, by heading or number.", metavar="A,B")] = None,
    missing: Missing = "warn",
    scoring: Scoring,
    out: Output,
) -> None:
    """Score each row of a table, keeping its columns.

    \b
      printf 'TP53,BRCA1\\nBAX,BCL2\\n' | ontomeasure pairs example:go - -a example:genes
    """
    out.check()
    table = read_pairs(Source(pairs_file), data.knows, split(columns))
    left, right = data.items(table.left), data.items(table.right)
    measures = scoring.measures(data, measure, *left, *right)
    options: dict[str, Any] = {"missing": missing}
    scores = [built.pairs(left, right, **options) for built in measures.values()]
    names = [f"{name}_new" if name in table.header else name for name in measures]
    out.write(
        Table([*table.header, *names], [*table.columns, *scores]), pairs_file, *data.files, *scoring.files
    )


@command
def matrix(
    data: Data,
    items_file: Annotated[
        str | None, Argument(metavar="[ITEMS_FILE]", help="An item to a line. By default, every item.")
    ] = None,
    *,
    measure: OneMeasure = None,
    against: Annotated[str | None, option("Other items for the columns.", metavar="FILE")] = None,
    column: Annotated[str | None, option("The column that holds the items.", metavar="NAME")] = None,
    missing: Missing = "warn",
    memory: Annotated[
        float, option("The most scores to hold at once, in GB; 2 by default.", metavar="GB")
    ] = 2,
    scoring: Scoring,
    out: Output,
) -> None:
    """Score every item against every other. The output may also be .npy or .parquet.

    \b
      ontomeasure matrix example:go -a example:genes -o genes.npy
    """
    rows, columns = (
        data.items(read_items(Source(file), data.knows, column)) if file else None
        for file in (items_file, against)
    )
    built = scoring.measure(data, measure, *(rows or []), *(columns or []))
    inputs = [*filter(None, (items_file, against)), *data.files, *scoring.files]
    options: dict[str, Any] = {
        "missing": missing,
        "format": out.format,
        "memory": memory * 1e9,
        "inputs": inputs,
    }
    om.write_matrix(built, out.output, rows, columns, **options)
