"""The options that commands share, in groups, and what each group builds."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from typer import Argument, Option

import ontomeasure as om
from ontomeasure.cli.app import tell
from ontomeasure.measures.build import default_measure, every_measure
from ontomeasure.measures.declaration import find
from ontomeasure.measures.measure import Item
from ontomeasure.output.tables import WRITERS, Table, choose_format, text_output, write_table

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
class Hierarchy:
    ontology_file: Annotated[
        str, Argument(metavar="ONTOLOGY", help="A file or folder in any known format, or example:go.")
    ]
    merge: Annotated[
        list[str] | None, option("Another file of the same hierarchy. Repeatable.", metavar="FILE")
    ] = None
    relation: Annotated[
        list[str] | None, option("An edge type of the hierarchy. Repeatable.", metavar="NAME")
    ] = None
    root: Annotated[bool, option("Add one artificial root.", "--root")] = False
    reason: Annotated[bool, option("Use the hierarchy that an OWL reasoner infers.", "--reason")] = False
    language: Annotated[str, option("The language of the labels shown; en by default.", metavar="TAG")] = "en"
    edge_columns: Annotated[str | None, option("The columns of an edge list.", metavar="CHILD,PARENT")] = None

    @cached_property
    def ontology(self) -> om.Ontology:
        return om.load(
            [self.ontology_file, *(self.merge or [])],
            relations=[name for names in self.relation for name in names.split(",")]
            if self.relation
            else None,
            root=self.root,
            language=self.language,
            columns=split(self.edge_columns),
            reason=self.reason,
        )


@dataclass
class Data(Hierarchy):
    annotation_file: Annotated[
        str | None,
        option(
            "Annotations, or example:genes. Items become entities.", "-a", "--annotations", metavar="FILE"
        ),
    ] = None
    namespace: Annotated[
        str | None, option("A branch, such as BP, MF, CC or noun; or all.", metavar="NAME")
    ] = None
    key: Annotated[
        str | None, option("With symbol, ids that share a gene symbol are pooled.", metavar="id|symbol")
    ] = None
    evidence: Annotated[str | None, option("Keep only these evidence codes.", metavar="CODES")] = None
    exclude_evidence: Annotated[str | None, option("Drop these, such as IEA.", metavar="CODES")] = None
    taxon: Annotated[str | None, option("Keep only these species, such as 9606.", metavar="IDS")] = None
    qualifier: Annotated[str | None, option("Keep only these qualifiers.", metavar="NAMES")] = None
    aspect: Annotated[str | None, option("The HPOA aspects to keep; P by default.", metavar="LETTERS")] = None
    subtree: Annotated[
        list[str] | None, option("Keep only annotations under this term. Repeatable.", metavar="TERM")
    ] = None
    annotation_columns: Annotated[
        str | None, option("The columns of a plain annotation table.", metavar="ENTITY,TERM")
    ] = None

    @cached_property
    def annotations(self) -> om.Annotations | None:
        names = [
            "key",
            "evidence",
            "exclude_evidence",
            "taxon",
            "qualifier",
            "aspect",
            "subtree",
            "annotation_columns",
        ]
        given = {name: getattr(self, name) for name in names if getattr(self, name)}
        if self.annotation_file is None:
            for name in given:
                raise om.OptionError(f"--{name.replace('_', '-')} applies to annotations: give them with -a")
            return None
        filters = {name.removeprefix("annotation_"): value for name, value in given.items()}
        return om.load_annotations(self.annotation_file, self.ontology, namespace=self.namespace, **filters)

    @property
    def over(self) -> om.Ontology | om.Annotations:
        return self.annotations or self.ontology

    @property
    def files(self) -> list[str]:
        named = [self.ontology_file, *(self.merge or []), *filter(None, [self.annotation_file])]
        return [*named, *self.ontology.files]

    def knows(self, text: str) -> bool:
        """Whether the text is the name of one item."""
        return bool(self.over.candidates(text) or self.ontology.candidates(text))

    def knows_as_set(self, text: str) -> bool:
        """Or of a set of terms. Only for rows of several cells: a whole row could pass for a set."""
        return self.knows(text) or all(map(self.ontology.candidates, _JOINERS.split(text)))

    def item(self, text: str) -> Item:
        """Terms joined by commas, semicolons or bars are a set, unless the whole is a name."""
        if not _JOINERS.search(text) or self.knows(text):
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
        str | None, option("An IC model, annotations, or a table of IC values.", metavar="MODEL|FILE")
    ] = None
    combine: Annotated[str | None, option("How a term measure scores two sets.", metavar="NAME")] = None
    threads: Annotated[int | None, option("By default, all usable cores.", metavar="N")] = None
    provenance: Annotated[
        str | None, option("Write versions, file hashes and all settings here, as JSON.", metavar="FILE")
    ] = None

    def measures(
        self, data: Data, specs: Sequence[str] | None, *items: Item, **defaults: Any
    ) -> dict[str, om.Measure]:
        """Each measure under the name it was asked by. Standard error is told its full settings."""
        specs = specs or [default_measure(data.over)]
        if any(isinstance(item, list) for item in items):
            defaults.setdefault("combine", "best_match_mean")
        shared = defaults | self._options(data)
        if list(specs) == ["all"]:
            built = every_measure(data.over, **shared)
        else:
            asked = {spec: parse_settings(spec) for spec in specs}
            on_sets = {spec: find(name, "term", "set").level == "set" for spec, (name, _) in asked.items()}
            built = {}
            for spec, (name, settings) in asked.items():
                needless = on_sets[spec] and (self.combine is None or not all(on_sets.values()))
                options: dict[str, Any] = shared | ({"combine": None} if needless else {}) | settings
                built[spec] = om.measure(name, data.over, **options)
                if built[spec].settings:
                    tell(f"measure: {built[spec].description}")
        if self.provenance:
            with text_output(self.provenance, [*data.files, *self.files]) as stream:
                print(json.dumps([measure.provenance() for measure in built.values()], indent=2), file=stream)
        return built

    def _options(self, data: Data) -> dict[str, Any]:
        options: dict[str, Any] = {"namespace": data.namespace, "threads": self.threads, "progress": True}
        for key, spec in [("ic", self.ic), ("combine", self.combine)]:
            if spec is not None:
                name, settings = parse_settings(spec) if re.match(r"\w+:\w+=", spec) else (spec, {})
                options |= {key: name, **settings}
        return options

    def measure(self, data: Data, spec: str | None, *items: Item, **defaults: Any) -> om.Measure:
        if spec == "all":
            raise om.OptionError("this command takes one measure; compare, pairs and evaluate take all")
        return next(iter(self.measures(data, [spec] if spec else None, *items, **defaults).values()))

    @property
    def files(self) -> list[str]:
        return [self.ic] if self.ic else []


def parse_settings(spec: str) -> tuple[str, dict[str, str]]:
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
    as_json: Annotated[bool, option("Short for --format json.", "--json")] = False

    def __post_init__(self) -> None:
        self.format = "json" if self.as_json else self.format
        self.output = None if self.output == "-" else self.output

    @property
    def is_drawn(self) -> bool:
        return choose_format(self.output, self.format, WRITERS) == "table"

    def check(self) -> None:
        """Refuse an unknown format before any long work."""
        choose_format(self.output, self.format, WRITERS)

    def write(self, table: Table, *inputs: str) -> None:
        write_table(table, self.output, self.format, inputs)
