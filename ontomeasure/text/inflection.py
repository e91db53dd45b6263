"""English inflection: from a word to the base forms that it may have."""

import re
from collections.abc import Iterator
from pathlib import Path

from ontomeasure.errors import warn
from ontomeasure.ontology.model import Ontology
from ontomeasure.readers.source import Source
from ontomeasure.readers.xml_records import xml_records

NOUN, VERB, ADJECTIVE, ADVERB = "noun", "verb", "adjective", "adverb"
Bases = list[tuple[str, str]]
"""Base forms, each with its part of speech."""

_IRREGULAR = {
    "children": "child",
    "feet": "foot",
    "foci": "focus",
    "geese": "goose",
    "lice": "louse",
    "loci": "locus",
    "men": "man",
    "mice": "mouse",
    "nevi": "nevus",
    "ova": "ovum",
    "teeth": "tooth",
}
# An ending, what must come before it, and what it may stand for.
_PLURALS = [
    (ending, re.compile(rf"(?:{before})$"), replacements)
    for ending, before, replacements in [
        ("s", r"\w[^s]", [""]),
        ("es", r"\w[sxzo]|[cs]h", [""]),
        ("ies", r"\w\w", ["y"]),
        ("ves", r"\w\w[aeilr]", ["f", "fe"]),
        ("men", r"\w\w", ["man"]),
        ("es", r"\w\w[sx]", ["is"]),
        ("ices", r"\w\w", ["ix", "ex"]),
        ("ges", r"\w\w[ny]", ["x"]),
        ("ae", r"\w\w", ["a"]),
        ("i", r"\w{4}", ["us"]),
        ("a", r"\w{4}", ["um", "on"]),
    ]
]
_SUFFIXES = {"ed": VERB, "ing": VERB, "er": ADJECTIVE, "est": ADJECTIVE}
_ENDINGS = (*(ending for ending, _, _ in _PLURALS), *_SUFFIXES)
_SHORT_STEM = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_PARTS = {"noun": NOUN, "verb": VERB, "adj": ADJECTIVE, "adv": ADVERB}
_LETTERS = {"n": NOUN, "v": VERB, "a": ADJECTIVE, "s": ADJECTIVE, "r": ADVERB}


def bases(word: str) -> Bases:
    """What the rules allow. Some are no words: it takes a dictionary to tell.

    >>> bases("vertebrae"), bases("caring"), bases("running")
    ([('vertebra', 'noun')], [('care', 'verb')], [('runne', 'verb'), ('runn', 'verb'), ('run', 'verb')])
    """
    found = [(_IRREGULAR[word], NOUN)] if word in _IRREGULAR else []
    if not word.endswith(_ENDINGS):
        return found
    for ending, before, replacements in _PLURALS:
        if word.endswith(ending) and before.search(stem := word.removesuffix(ending)):
            parts = [NOUN, VERB] if replacements[0] in ("", "y") else [NOUN]
            found += [(stem + end, part) for end in replacements for part in parts]
    for suffix, part in _SUFFIXES.items():
        if word.endswith(suffix) and re.search("[aeiouy]", stem := word.removesuffix(suffix)):
            found += [(base, part) for base in _before_suffix(stem)]
    return found


def _before_suffix(stem: str) -> Iterator[str]:
    yield f"{stem}e"
    if len(stem) > 1 and not _SHORT_STEM.fullmatch(stem):  # "car" would have become "carring"
        yield stem
    if len(stem) > 3 and stem[-1] == stem[-2]:
        yield stem[:-1]
    if stem.endswith("i"):
        yield f"{stem[:-1]}y"


def exceptions(wordnet: Ontology) -> dict[str, Bases]:
    """A wordnet's own irregular forms: the `.exc` lists beside its data, or the `Form` elements of WN-LMF."""
    path, found = Path(next(iter(wordnet.files), wordnet.source)), dict[str, Bases]()
    if wordnet.format == "WN-LMF" and path.is_file():
        for entry in xml_records(Source(path), {"LexicalEntry", "Synset"}):
            for lemma in entry.findall("Lemma"):
                base = (
                    lemma.get("writtenForm", "").casefold(),
                    _LETTERS.get(lemma.get("partOfSpeech", ""), ""),
                )
                for form in entry.findall("Form"):
                    found.setdefault(form.get("writtenForm", "").casefold(), []).append(base)
        return found
    for name, part in _PARTS.items():
        for file in path.parent.glob(f"{name}.exc") if wordnet.format == "WordNet database" else []:
            for word, *listed in filter(None, map(str.split, Source(file).text().splitlines())):
                found.setdefault(word, []).extend((base, part) for base in listed)
    if not found:
        warn(f"found no lists such as verb.exc with {wordnet.source}: irregular forms like 'ran' are unknown")
    return found
