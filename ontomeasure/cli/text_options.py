"""The options of the commands that score texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from typer import Argument

import ontomeasure as om
from ontomeasure.cli.app import tell
from ontomeasure.cli.options import option, parse_settings
from ontomeasure.cli.text import Namespace
from ontomeasure.text.build import several

_HELP = "A name from `ontomeasure text measures`, with any settings as in ngram:n=2."
OneMeasure = Annotated[str | None, option(_HELP, "-m", "--measure", metavar="NAME")]
Measures = Annotated[list[str] | None, option(f"{_HELP} Repeatable.", "-m", "--measure", metavar="NAME")]
Columns = Annotated[str | None, option("The two columns of texts, by heading or number.", metavar="A,B")]
Missing = Annotated[
    str, option("What a text with no score gives; NaN and a warning by default.", metavar="warn|error|drop")
]
Rating = Annotated[str | None, option("The column of ratings.", metavar="NAME")]
Ratings = Annotated[str, Argument(metavar="RATINGS", help="A table of pairs of texts, each with a rating.")]
ModelFile = Annotated[str, option("The file to save the model in.", "-o", "--output", metavar="FILE")]


def parse_measure(spec: str) -> tuple[str, dict[str, Any]]:
    name, settings = parse_settings(spec)
    for key in settings.keys() & {"name", "ontology", "corpus", "model"}:
        raise om.OptionError(f"{key} is no setting of {name}: see the command's options with --help")
    return name, dict(settings)


@dataclass
class Basis:
    ontology_file: Annotated[
        str | None,
        option("Gives words their senses, and is the default corpus.", "-O", "--ontology", metavar="FILE"),
    ] = None
    corpus: Annotated[
        str | None,
        option("A file with a document to a line, or a folder with one to a file.", metavar="PATH"),
    ] = None
    threads: Annotated[int | None, option("By default, all usable cores.", metavar="N")] = None

    @cached_property
    def ontology(self) -> om.Ontology | None:
        return om.load(self.ontology_file) if self.ontology_file else None

    @property
    def files(self) -> list[str]:
        return [
            *filter(None, (self.ontology_file, self.corpus)),
            *(self.ontology.files if self.ontology else []),
        ]


@dataclass
class Scoring(Basis):
    model: Annotated[str | None, option("What `text fit` or `text train` saved.", metavar="FILE")] = None
    namespace: Namespace = None

    def __post_init__(self) -> None:
        self._read: list[str] = []

    def measures(self, specs: Sequence[str] | None) -> dict[str, om.Measure]:
        """Each measure under the name it was asked by. Standard error is told its full settings."""
        asked = {spec: parse_measure(spec) for spec in specs or []}
        options: dict[str, Any] = {"namespace": self.namespace, "threads": self.threads, "progress": True}
        built = several(asked, self.ontology, corpus=self.corpus, model=self.model, **options)
        for measure in built.values():
            if measure.settings:
                tell(f"measure: {measure.description}")
        self._read = [measure.settings["file"] for measure in built.values() if "file" in measure.settings]
        return built

    def measure(self, spec: str | None) -> om.Measure:
        return next(iter(self.measures([spec] if spec else None).values()))

    @property
    def files(self) -> list[str]:
        return [*super().files, *filter(None, [self.model]), *self._read]
