"""The WordNet database: a folder of `data.noun`, `index.noun` and their like.

A synset's id is its first word, part of speech and sense number, as in `dog.n.01`; `02084071-n` resolves too.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from ontomeasure.ontology.draft import Draft
from ontomeasure.ontology.identifiers import IS_A, PART_OF
from ontomeasure.readers.formats import ONTOLOGIES
from ontomeasure.readers.source import Source

_PARTS = {"noun": ("n", "noun"), "verb": ("v", "verb"), "adj": ("a", "adjective"), "adv": ("r", "adverb")}
# Of each pair of inverse pointers, one is kept.
_POINTERS = {
    "@": IS_A,
    "@i": IS_A,
    "#p": PART_OF,
    "#m": "member_of",
    "#s": "substance_of",
    "!": "antonym",
    "&": "similar_to",
    "^": "also_see",
    "=": "attribute",
    "*": "entails",
    ">": "causes",
    "\\": "pertains_to",
    "<": "participle_of",
    "+": "derivation",
    "$": "verb_group",
    ";c": "topic",
}
_MARKER = re.compile(r"\((?:a|p|ip)\)$")


def _file(source: Source, name: str) -> Path | None:
    """A file of the database, given its folder, the folder above `dict`, or any file in it."""
    if source.is_folder:
        folders = [source.path, source.path / "dict"]
    else:
        folders = (
            [source.path.parent]
            if re.fullmatch(r"(data|index)\.(noun|verb|adj|adv)(\.gz)?", source.path.name)
            else []
        )
    paths = (folder / (name + suffix) for folder in folders for suffix in ("", ".gz"))
    return next((path for path in paths if path.is_file()), None)


@ONTOLOGIES.reader("WordNet database", lambda source: any(_file(source, f"data.{part}") for part in _PARTS))
def read_wordnet(source: Source) -> Draft:
    draft = Draft(source.name, "WordNet database")
    ids: dict[str, str] = {}
    pointers: list[tuple[str, str, str]] = []
    letters = set()
    for part, (letter, namespace) in _PARTS.items():
        if (path := _file(source, f"data.{part}")) is None:
            continue
        if (index := _file(source, f"index.{part}")) is None:
            raise source.error(f"index.{part} is missing")
        letters.add(letter)
        data, senses = Source(path), {}
        for _, line in _entries(Source(index)):
            fields = line.split()
            senses[fields[0]] = [field for field in fields[4:] if len(field) == 8]
        if version := re.search(r"WordNet ([\d.]+)", data.head):
            draft.release = version[1]
        for number, line in _entries(data):
            record, _, gloss = line.partition("|")
            try:
                offset, _, kind, count, *rest = record.split()
                end = 2 * int(count, 16)
                words = [_MARKER.sub("", word) for word in rest[:end:2]]
                links = rest[end + 1 : end + 1 + 4 * int(rest[end])]
                first = words[0].lower()
                synset = ids[offset + letter] = f"{first}.{kind}.{senses[first].index(offset) + 1:02}"
                for symbol, target, place in zip(links[::4], links[1::4], links[2::4], strict=True):
                    if symbol in _POINTERS:
                        pointers.append((_POINTERS[symbol], synset, target + place.replace("s", "a")))
            except (ValueError, LookupError):
                raise data.error(f"not a whole synset that index.{part} lists", number) from None
            draft.concepts.append(synset)
            draft.alt_ids.append((synset, f"{offset}-{letter}"))
            draft.namespaces.append((synset, namespace))
            draft.labels.append((synset, words[0].replace("_", " ")))
            draft.words += [(synset, word.replace("_", " ")) for word in words]
            draft.definitions.append((synset, gloss.strip()))
    for relation, synset, target in pointers:
        if target in ids:
            draft.edges[relation].append((synset, ids[target]))
        elif target[-1] in letters:
            raise source.error(f"{synset} points to synset {target}, which is missing; is a file cut off?")
    return draft


def _entries(source: Source) -> Iterator[tuple[int, str]]:
    """The numbered lines, without the licence, which is indented."""
    return (
        (n, line) for n, line in enumerate(source.text().split("\n"), 1) if line.strip() and line[0] != " "
    )
