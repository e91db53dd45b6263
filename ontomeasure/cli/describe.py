"""The commands that describe data and measures."""

from typing import Annotated, Any

from typer import Argument

import ontomeasure as om
from ontomeasure.cli.app import command
from ontomeasure.cli.options import Data, Output, option
from ontomeasure.measures.declaration import find
from ontomeasure.output.catalogue import catalogue_table, details
from ontomeasure.output.tables import Table


@command
def info(data: Data, out: Output) -> None:
    """Show what was read, and what was merged or dropped.

    \b
      ontomeasure info example:go -a example:genes
    """
    facts = data.ontology.info() | (data.annotations.info() if data.annotations else {})
    out.write(Table.of_rows(["what", "value"], facts.items()), *data.files)


@command
def measures(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="Show all about this one.")] = None,
    *,
    level: Annotated[str | None, option("List only one kind.", metavar="term|set|combiner|ic")] = None,
    out: Output,
) -> None:
    """List the measures, combiners and IC models.

    \b
      ontomeasure measures --level term
      ontomeasure measures wu_palmer
    """
    if name:
        out.write(
            Table.of_rows(["what", "value"], details(find(name, "term", "set", "combiner", "ic")).items())
        )
    else:
        kind: Any = level
        out.write(catalogue_table(om.list_measures(kind), brief=out.is_drawn))
