"""The record of where a result came from."""

import platform
from collections.abc import Mapping
from typing import Any

from ontomeasure.measures.binding import Binding
from ontomeasure.version import __version__


def provenance(name: str, settings: Mapping[str, Any], binding: Binding | None) -> dict[str, Any]:
    """Only texts, numbers, lists and dicts, so that it can be written as JSON."""
    from importlib.metadata import version

    libraries = {library: version(library) for library in ("numpy", "numba")}
    record: dict[str, Any] = {
        "versions": {"ontomeasure": __version__, "python": platform.python_version(), **libraries},
        "measure": name,
        "settings": _plain(settings),
    }
    if binding:
        ontology, annotations = binding.evidence.ontology, binding.annotations
        record["ontology"] = _origin(ontology)
        if annotations:
            record["annotations"] = _origin(annotations)
        if binding.pair.uses_ic:
            record["ic"] = {
                "name": binding.ic.name,
                **_plain(binding.ic_settings),
                "sha256": binding.ic.files,
            }
            if binding.ic.annotations not in (None, annotations):
                record["ic"]["annotations"] = _origin(binding.ic.annotations)
    return record


def _plain(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: value if isinstance(value, int | float | None) else str(value) for key, value in settings.items()
    }


def _origin(data: Any) -> dict[str, Any]:
    return {
        "source": data.source,
        "release": data.release,
        "options": data.options,
        "sha256": data.files,
    }
