"""Declaring a measure. Listings, help, option checks and the docs all derive from the declaration."""

import inspect
import math
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal, TypedDict, Unpack, get_args, get_origin, get_type_hints

from ontomeasure.errors import OptionError, choose, unknown_option

Level = Literal["ic", "term", "set", "combiner"]
UNIT = (0.0, 1.0)
POSITIVE = (0.0, math.inf)
ANY = (-math.inf, math.inf)


class Traits(TypedDict, total=False):
    range: tuple[float, float]
    reference: str
    aliases: tuple[str, ...]
    is_distance: bool
    is_symmetric: bool
    is_metric: bool
    is_euclidean: bool


@dataclass(frozen=True)
class Between:
    """Marks a number parameter's limits, as in `Annotated[float, Between(0, 1)]`."""

    low: float
    high: float = math.inf


@dataclass(frozen=True, repr=False)
class Declaration:
    """A measure, IC model or combiner. The first paragraph of its function's docstring is its formula.

    The traits hold for every value of the parameters. A combiner takes its direction from the term measure.
    """

    level: Level
    function: Callable[..., Any]
    range: tuple[float, float] = ANY
    reference: str = ""
    aliases: tuple[str, ...] = ()
    is_distance: bool = False
    is_symmetric: bool = True
    is_metric: bool = False
    is_euclidean: bool = False

    def __repr__(self) -> str:
        return f"<{self.level} {self.name}: {self.formula}>"

    def __call__(self, *arguments: Any, **parameters: Any) -> Any:
        """So that one formula can build on another."""
        return self.function(*arguments, **parameters)

    def __reduce__(self) -> tuple[Any, ...]:
        """The declaration has taken its function's name in the module, so it is pickled under that name."""
        return pkgutil.resolve_name, (f"{self.function.__module__}:{self.function.__qualname__}",)

    @property
    def name(self) -> str:
        return self.function.__name__.removesuffix("_")

    @property
    def family(self) -> str:
        return self.function.__module__.rpartition(".")[2].replace("_", " ")

    @property
    def formula(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").partition("\n\n")[0].split())

    @property
    def notes(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").partition("\n\n")[2].split())

    @property
    def parameters(self) -> dict[str, Any]:
        """The keyword parameters, with their defaults."""
        return dict(self.function.__kwdefaults__ or {})

    def settings(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Every parameter's value. Those in `given`, which may be typed as text, are checked."""
        defaults = self.parameters
        hints = get_type_hints(self.function, include_extras=True) if given.keys() & defaults else {}
        return {
            name: _checked(f"{name} of {self.name}", given[name], default, hints.get(name))
            if name in given
            else default
            for name, default in defaults.items()
        }


def _checked(what: str, value: Any, default: Any, hint: Any) -> Any:
    if get_origin(hint) is Literal:
        return choose(what, value, {option: option for option in get_args(hint)})
    if isinstance(default, bool):
        return choose(what, str(value).lower(), {"true": True, "false": False})
    if not isinstance(default, int | float):
        return value
    limits = next((mark for mark in get_args(hint) if isinstance(mark, Between)), Between(-math.inf))
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not (math.isfinite(number) and limits.low <= number <= limits.high):
        raise OptionError(f"{what} must be a number in [{limits.low:g}, {limits.high:g}], not {value!r}")
    return number


_CATALOGUE = "ontomeasure.measures.catalogue"
_built_in: list[Declaration] = []


def declare(level: Level, **traits: Unpack[Traits]) -> Callable[[Callable[..., Any]], Declaration]:
    """Turn a function into a declaration, which `measure` takes wherever it takes a name.

    >>> import ontomeasure as om
    >>> @om.declare("term", range=(0, 1))
    ... def shared_fraction(pair):
    ...     '''The share of a's ancestors that b has too.'''
    ...     ancestors = pair.overlap()
    ...     return ancestors.shared / ancestors.a
    >>> om.measure(shared_fraction, om.load("example:skos")).name
    'shared_fraction'
    """

    choose("level", level, dict.fromkeys(get_args(Level)))

    def record(function: Callable[..., Any]) -> Declaration:
        built_in = function.__module__.startswith(_CATALOGUE)
        # Symmetry lets the engine skip work, so a user's formula has to claim it.
        declaration = Declaration(level, function, **(Traits(is_symmetric=built_in) | traits))
        if built_in:
            _built_in.append(declaration)
        return declaration

    return record


def list_measures(level: Level | None = None) -> list[Declaration]:
    """Every built-in declaration, or those of one level: "term", "set", "combiner" or "ic"."""
    if not _catalogue_modules:
        modules = pkgutil.iter_modules(import_module(_CATALOGUE).__path__)
        _catalogue_modules.extend([import_module(f"{_CATALOGUE}.{module.name}") for module in modules])
    levels: list[Level] = ["term", "set", "combiner", "ic"]
    wanted = levels if level is None else [choose("level", level, {name: name for name in levels})]
    found = [declaration for declaration in _built_in if declaration.level in wanted]
    return sorted(found, key=lambda declaration: (levels.index(declaration.level), declaration.family))


_catalogue_modules: list[object] = []
_KINDS = {"term": "measure", "set": "measure", "combiner": "combiner", "ic": "IC model"}
_OPTIONS = {"term": "the measure", "set": "the measure", "combiner": "combine", "ic": "ic"}


def find(name: str | Declaration, *levels: Level) -> Declaration:
    """The declaration with this name or alias among some levels. Case and hyphens do not matter."""
    plain = str(name).strip().lower().replace("-", "_").replace(" ", "_")
    named = (
        [name]
        if isinstance(name, Declaration)
        else [
            declaration
            for declaration in list_measures()
            if plain in (declaration.name, *declaration.aliases)
        ]
    )
    for declaration in named:
        if declaration.level in levels:
            return declaration
    if named:
        other = named[0]
        raise OptionError(f"{other.name} is no {_KINDS[levels[0]]}: give it as {_OPTIONS[other.level]}")
    raise unknown_option(_KINDS[levels[0]], name, [d.name for d in list_measures() if d.level in levels])
