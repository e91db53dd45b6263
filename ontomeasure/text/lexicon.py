"""Finding an ontology's names in free text: the longest match first, in any inflection."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ontomeasure.errors import OptionError
from ontomeasure.ontology.identifiers import local_name
from ontomeasure.ontology.model import ALL_NAMESPACES, Ontology
from ontomeasure.text.inflection import ADJECTIVE, NOUN, Bases, bases, exceptions
from ontomeasure.text.tokens import STOP_WORDS, WORD, plain, words

_BREAK = re.compile(r"[;:!?]|[.,]\s|\n\s*\n")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_LONGEST_ACRONYM = 5
_Keys = Sequence[tuple[str, Sequence[int]]]
"""The words of some names, each with its entries."""


class Mention(NamedTuple):
    """A name of the ontology, found at `text[start:end]`."""

    start: int
    end: int
    text: str
    name: str
    """As the ontology spells it."""
    ids: list[str]
    """Several if the name is ambiguous, as most words of a wordnet are."""
    match: str
    """Either "exact", where only case and punctuation may differ, or "inflected"."""


class Match(NamedTuple):
    first: int
    stop: int
    """The match covers the text's words from `first` up to `stop`."""
    entries: tuple[int, ...]
    is_exact: bool


class Lexicon:
    """The names of an ontology. Entry `i` says that `names[i]` names the term `terms[i]`."""

    def __init__(self, ontology: Ontology, namespace: str) -> None:
        self.is_wordnet = ontology.is_wordnet
        if self.is_wordnet:
            self.names, terms = list(ontology.words.texts), [ontology.words.numbers]
        else:
            bare = [term for term, label in enumerate(ontology.shown_labels) if not label]
            from_ids = [_CAMEL.sub(" ", local_name(ontology.ids[term])) for term in bare]
            self.names = [*ontology.labels.texts, *from_ids, *ontology.synonyms.texts]
            terms = [ontology.labels.numbers, np.array(bare, int), ontology.synonyms.numbers]
        self._first_synonym = len(self.names) - (0 if self.is_wordnet else len(ontology.synonyms))
        self.terms: list[int] = np.concatenate(terms).tolist()
        self._parts, self._part_names = ontology.namespace_codes, ontology.namespace_names
        self._exceptions = exceptions(ontology) if self.is_wordnet else {}

        self.entries: dict[str, tuple[int, ...]] = {}
        """By the words of their names, joined by spaces."""
        for entry in np.flatnonzero(ontology.in_namespace(namespace)[self.terms]).tolist():
            key = " ".join(words(self.names[entry]))
            self.entries[key] = (*self.entries.get(key, ()), entry)
        self.entries.pop("", None)
        self._beginnings: set[str] = set()
        for key in self.entries:
            while (key := key.rpartition(" ")[0]) and key not in self._beginnings:
                self._beginnings.add(key)
        self._vocabulary = set(" ".join(self.entries).split())
        self._inflected: dict[str, Bases] = {}
        for word in [] if self.is_wordnet else sorted(self._vocabulary):  # a wordnet lists base forms
            for base, part in self._bases(word):
                self._inflected.setdefault(base, []).append((word, part))
        self._spellings = lru_cache(1 << 17)(self._spellings_of)
        self._step = lru_cache(1 << 17)(self._step_from)
        self.word_entries = lru_cache(1 << 17)(self._word_entries)

    def _bases(self, word: str) -> Bases:
        if word in STOP_WORDS:
            return []
        found = self._exceptions.get(word, []) + bases(word)
        return found if self.is_wordnet else [(base, part) for base, part in found if part != ADJECTIVE]

    def _spellings_of(self, word: str) -> Bases:
        """The words of names that this word may stand for, with the part of speech that this takes.

        A name in the plural matches its singular, and "vomited" finds "vomiting"; but "fish" is no "fishing".
        """
        own = self._bases(word)
        plurals = [
            form for form in self._inflected.get(word, []) if form[1] == NOUN and word not in STOP_WORDS
        ]
        kin = [form for base, part in own for form in self._inflected.get(base, []) if form[1] == part]
        return [form for form in [(word, ""), *own, *plurals, *kin] if form[0] in self._vocabulary]

    def part(self, term: int) -> str:
        """In a wordnet, the term's part of speech."""
        return self._part_names[int(self._parts[term])]

    def forms(self, word: str) -> set[str]:
        """The word and its base forms; in a wordnet, only those that it lists."""
        found = self._bases(word)
        if self.is_wordnet:
            found = [(base, part) for base, part in found if self._listed(base, part)]
        return {word, *(base for base, _ in found)}

    def _listed(self, word: str, part: str) -> Sequence[int]:
        entries = self.entries.get(word, ())
        if not (self.is_wordnet and part):
            return entries
        return [entry for entry in entries if self.part(self.terms[entry]) == part]

    def _word_entries(self, written: str) -> tuple[tuple[int, ...], bool]:
        word = plain(written)
        return self._choose(
            written, word, [(key, self._listed(key, part)) for key, part in self._spellings(word)]
        )

    def _choose(self, written: str, exact: str, keys: _Keys) -> tuple[tuple[int, ...], bool]:
        """The entries that fit the text as written, and whether one of them has its very words."""
        fitting = {
            entry: key == exact
            for key, entries in keys
            for entry in entries
            if _fits(self.names[entry], written, exact)
        }
        chosen = list(fitting)
        if not self.is_wordnet:  # as in look-up: the very spelling, then a label before a synonym
            chosen = [entry for entry in chosen if fitting[entry]] or chosen
            chosen = [entry for entry in chosen if self.names[entry] == written] or chosen
            chosen = [entry for entry in chosen if entry < self._first_synonym] or chosen
        return tuple(chosen), any(fitting.values())

    def matches(self, text: str, found: list[re.Match[str]]) -> Iterator[Match]:
        """From left to right, the longest name that starts at each of the text's words; none overlap."""
        plains, first = [plain(word[0]) for word in found], 0
        while first < len(found):
            match = self._phrase(text, found, plains, first) or Match(
                first, first + 1, *self.word_entries(found[first][0])
            )
            if match.entries:
                yield match
            first = match.stop

    def _phrase(self, text: str, found: list[re.Match[str]], plains: list[str], first: int) -> Match | None:
        """The longest name of several words."""
        begun: tuple[str, ...] = ("",)
        best = None
        for last in range(first, len(plains)):
            whole, begun = self._step(begun, plains[last])
            if whole and last > first:
                written = text[found[first].start() : found[last].end()]
                entries, is_exact = self._choose(written, " ".join(plains[first : last + 1]), whole)
                best = Match(first, last + 1, entries, is_exact) if entries else best
            if not begun:
                break
        return best

    def _step_from(self, begun: tuple[str, ...], word: str) -> tuple[_Keys, tuple[str, ...]]:
        """The names that one more word completes, and the beginnings of those that it may go on to."""
        keys = dict.fromkeys(key + form for key in begun for form, _ in self._spellings(word))
        whole = tuple((key, self.entries[key]) for key in keys if key in self.entries)
        return whole, tuple(f"{key} " for key in keys if key in self._beginnings)

    def concepts(self, entries: tuple[int, ...]) -> list[int]:
        return sorted({self.terms[entry] for entry in entries})


def _fits(name: str, written: str, key: str) -> bool:
    """An acronym keeps its capitals, stop words name nothing else, and no name spans two clauses."""
    if name.isupper() and 1 < len(name) <= _LONGEST_ACRONYM and name.isalpha():
        return written.replace(".", "").startswith(name)
    if STOP_WORDS.issuperset(key.split()):
        return False
    return " " not in key or not _BREAK.search(written) or bool(_BREAK.search(name))


_lexicons: WeakKeyDictionary[Ontology, dict[str, Lexicon]] = WeakKeyDictionary()


def lexicon(ontology: Ontology, namespace: str | None = None) -> Lexicon:
    """Made on first use, and kept as long as the ontology is."""
    if not isinstance(ontology, Ontology):
        raise OptionError(f"expected an ontology, as loaded, not {type(ontology).__name__}")
    scope = ALL_NAMESPACES if namespace is None else ontology.find_namespace(namespace)
    made = _lexicons.setdefault(ontology, {})
    if scope not in made:
        made[scope] = Lexicon(ontology, scope)
    return made[scope]


def find_concepts(text: str, ontology: Ontology, *, namespace: str | None = None) -> list[Mention]:
    """The ontology's labels and exact synonyms in a text, from left to right. No match is fuzzy.

    Negation is not understood: "no seizures" mentions seizures.

    >>> import ontomeasure as om
    >>> found = find_concepts("Water sports, and a bit of soccer.", om.load("example:skos"))
    >>> [(mention.text, mention.name, mention.match) for mention in found]
    [('Water sports', 'water sport', 'inflected'), ('soccer', 'soccer', 'exact')]
    """
    names = lexicon(ontology, namespace)
    if not isinstance(text, str):
        raise OptionError(f"expected one text, not {type(text).__name__} {text!r:.40}")
    found, mentions = list(WORD.finditer(text)), []
    for match in names.matches(text, found):
        start, end = found[match.first].start(), found[match.stop - 1].end()
        name, ids = names.names[match.entries[0]], ontology.ids_of(names.concepts(match.entries))
        mentions.append(
            Mention(start, end, text[start:end], name, ids, "exact" if match.is_exact else "inflected")
        )
    return mentions
