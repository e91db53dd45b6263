"""The commands that describe or convert data, and list the measures."""

from typing import Annotated, Any

from typer import Argument

import ontomeasure as om
from ontomeasure.cli.app import command
from ontomeasure.cli.options import Data, Hierarchy, Output, option
from ontomeasure.measures.declaration import find
from ontomeasure.output.catalogue import catalogue_table, details
from ontomeasure.output.tables import Table
from ontomeasure.readers.lists import read_items
from ontomeasure.readers.source import Source


@command
def convert(
    hierarchy: Hierarchy,
    output: Annotated[
        str, Argument(metavar="OUTPUT", help="A .obo, .owl, .ttl (SKOS), .graphml, .csv or .tsv file.")
    ],
    *,
    to: Annotated[
        str | None, option("By default, what the extension says.", metavar="obo|owl|skos|graphml|csv|tsv")
    ] = None,
    subtree: Annotated[
        list[str] | None, option("Keep only this term and those below. Repeatable.", metavar="TERM")
    ] = None,
    slim: Annotated[str | None, option("Keep only the terms listed here.", metavar="FILE")] = None,
) -> None:
    """Write the normalised hierarchy, or a subtree or slim of it, in another format.

    \b
      ontomeasure convert example:go death.obo --subtree "cell death"
    """
    ontology = hierarchy.ontology
    terms = read_items(Source(slim), ontology.__contains__) if slim else None
    om.convert(
        ontology, output, format=to, subtree=subtree or None, slim=terms, inputs=[slim] if slim else []
    )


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
    level: Annotated[str | None, option("List only one kind.", metavar="term|set|combiner|ic|text")] = None,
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
