"""The options that commands share, in groups, and what each group builds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from typer import Argument, Option

import ontomeasure as om
from ontomeasure.cli.app import tell
from ontomeasure.measures.build import default_measure
from ontomeasure.measures.declaration import find
from ontomeasure.measures.measure import Item
from ontomeasure.output.tables import WRITERS, Table, choose_format, write_table

_MEASURE_HELP = "A name from `ontomeasure measures`, with any settings as in wu_palmer:convention=batet."
OneMeasure = Annotated[str | None, Option("-m", "--measure", metavar="NAME", help=_MEASURE_HELP)]
Measures = Annotated[
    list[str] | None, Option("-m", "--measure", metavar="NAME", help=f"{_MEASURE_HELP} Repeatable.")
]


def option(help: str, *names: str, metavar: str | None = None) -> Any:
    return Option(*names, help=help, metavar=metavar, show_default=False)


def split(text: str | None) -> list[str] | None:
    return None if text is None else [part.strip() for part in text.split(",")]


@dataclass
class Data:
    ontology_file: Annotated[
        str, Argument(metavar="ONTOLOGY", help="A file or folder in any known format, or example:go.")
    ]
    annotation_file: Annotated[
        str | None,
        option(
            "Annotations, or example:genes. Items become entities.", "-a", "--annotations", metavar="FILE"
        ),
    ] = None
    namespace: Annotated[
        str | None, option("A branch, such as BP, MF, CC or noun; or all.", metavar="NAME")
    ] = None
    relation: Annotated[
        list[str] | None, option("An edge type of the hierarchy. Repeatable.", metavar="NAME")
    ] = None
    root: Annotated[bool, option("Add one artificial root.", "--root")] = False
    key: Annotated[
        str, option("With symbol, ids that share a gene symbol are pooled.", metavar="id|symbol")
    ] = "id"

    @cached_property
    def ontology(self) -> om.Ontology:
        return om.load(self.ontology_file, relations=self.relation or None, root=self.root)

    @cached_property
    def annotations(self) -> om.Annotations | None:
        if self.annotation_file is None:
            return None
        return om.load_annotations(
            self.annotation_file, self.ontology, namespace=self.namespace, key=self.key
        )

    @property
    def over(self) -> om.Ontology | om.Annotations:
        return self.annotations or self.ontology

    @property
    def files(self) -> list[str]:
        return [name for name in (self.ontology_file, self.annotation_file) if name]

    def knows(self, text: str) -> bool:
        """Whether the text names an item, or a list of terms."""
        return self._knows_whole(text) or isinstance(self.item(text), list)

    def _knows_whole(self, text: str) -> bool:
        return bool(self.over.candidates(text) or self.ontology.candidates(text))

    def item(self, text: str) -> Item:
        """Terms joined by commas, semicolons or bars are a set, unless the whole is a name."""
        if not _JOINERS.search(text) or self._knows_whole(text):
            return text
        terms = [term.strip() for term in _JOINERS.split(text) if term.strip()]
        return (
            terms
            if any(map(self.ontology.by_id, terms)) or all(map(self.ontology.candidates, terms))
            else text
        )

    def items(self, texts: list[str]) -> Sequence[Item]:
        return list(map(self.item, texts)) if _JOINERS.search("".join(texts)) else texts


_JOINERS = re.compile("[,;|]")


@dataclass
class Scoring:
    ic: Annotated[
        str | None, option("An IC model, annotations or a table of IC values.", metavar="MODEL|FILE")
    ] = None
    combine: Annotated[str | None, option("How a term measure scores two sets.", metavar="NAME")] = None
    threads: Annotated[int | None, option("By default, all usable cores.", metavar="N")] = None

    def measures(
        self, data: Data, specs: Sequence[str] | None, *items: Item, **defaults: Any
    ) -> dict[str, om.Measure]:
        """Each measure under the name it was asked by. Standard error is told its full settings."""
        asked = {spec: _parse(spec) for spec in specs or [default_measure(data.over)]}
        levels = {spec: find(name, "term", "set").level for spec, (name, _) in asked.items()}
        if any(isinstance(item, list) for item in items):
            defaults.setdefault("combine", "best_match_mean")
        built = {}
        for spec, (name, settings) in asked.items():
            shared = defaults | {key: value for key, value in vars(self).items() if value is not None}
            if levels[spec] == "set" and ("term" in levels.values() or self.combine is None):
                shared.pop("combine", None)
            options = {"namespace": data.namespace, "progress": True, **shared, **settings}
            built[spec] = om.measure(name, data.over, **options)
            if built[spec].settings:
                tell(f"measure: {built[spec].description}")
        return built

    def measure(self, data: Data, spec: str | None, *items: Item, **defaults: Any) -> om.Measure:
        return next(iter(self.measures(data, [spec] if spec else None, *items, **defaults).values()))

    @property
    def files(self) -> list[str]:
        return [self.ic] if self.ic else []


def _parse(spec: str) -> tuple[str, dict[str, str]]:
    name, _, rest = spec.partition(":")
    settings = [setting.partition("=") for setting in rest.split(",") if setting.strip()]
    if not all(equals for _, equals, _ in settings):
        raise om.OptionError(f"write the settings of {spec!r} as {name}:KEY=VALUE,KEY=VALUE")
    return name, {key.strip(): value.strip() for key, _, value in settings}


@dataclass
class Output:
    output: Annotated[
        str | None, option("Write here; the extension gives the format.", "-o", "--output", metavar="FILE")
    ] = None
    format: Annotated[
        str | None,
        option("By default a table on a terminal and TSV in a pipe.", metavar="table|tsv|csv|json"),
    ] = None
    json: Annotated[bool, option("Short for --format json.", "--json")] = False

    def __post_init__(self) -> None:
        self.format = "json" if self.json else self.format
        self.output = None if self.output == "-" else self.output

    @property
    def is_drawn(self) -> bool:
        return choose_format(self.output, self.format, WRITERS) == "table"

    def check(self) -> None:
        """Refuse an unknown format before any long work."""
        choose_format(self.output, self.format, WRITERS)

    def write(self, table: Table, *inputs: str) -> None:
        write_table(table, self.output, self.format, inputs)
