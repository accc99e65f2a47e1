"""Short names for communities: a known sub-field's, or else a phrase that sets the titles apart."""

import math
import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from importlib import resources
from itertools import islice, pairwise
from typing import NamedTuple

import yaml

from citegraph.text.stems import singular

_Phrase = tuple[str, ...]

_TOKEN = re.compile(r"[^\W_]+(?:[-'.][^\W_]+)*|\S")
# Nearly every title in the field has this, so it tells no two communities apart.
_UBIQUITOUS = re.compile(r"\b(?:large[ -])?(?<!-)language[ -]model(?:s|ing)?\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")
_singular = cache(singular)
_NAME = re.compile(r"[^\W_][A-Z]|[A-Z][0-9]")
_MOST_TITLES = 60
_MOST_WORDS = 5
_LONGEST_LABEL = 44
_CANDIDATES = 30
_MOST_KNOWN_NAMES = 6
# A longer phrase says more, so it may be rarer than a single word and still win.
_BONUS_BY_LENGTH = {1: 1.0, 2: 1.9, 3: 2.3}
# Words that seldom end a phrase are adjectives or cut short, as "neural" or "aligned".
_FINISHED = 0.3
# A phrase that nearly always follows one word is only a part of a name, as "word problems".
_PART_OF_LONGER = 0.6
# A second phrase must be this good on the titles that the first misses, as a share of how good the
# first is.
_SECOND_PHRASE = 0.4
_LEAST_SHARE = 0.25  # of the titles, for a known sub-field to give its name
_NEXT_BEST = 0.6  # the share of the best name's titles that another must fit, if that one is taken


class Described(NamedTuple):
    """`subjects` are a work's topics and the known sub-fields that its title shows.

    `words` are those of its title that could set it apart.
    """

    title: str
    cited_by: int
    subjects: Sequence[str]
    words: Sequence[str]


class LabelWords(NamedTuple):
    filler: frozenset[str]
    common: frozenset[str]
    subfields: dict[str, str]
    """The name of the sub-field that each word, or pair of words, shows."""
    other_meanings: frozenset[str]


class _Sample:
    """The most-cited titles of a community, and which of them hold each phrase."""

    def __init__(self, works: Sequence[Described]) -> None:
        self.works = sorted(works, key=lambda work: -work.cited_by)[:_MOST_TITLES]
        self.weights = [1 + math.log(max(work.cited_by, 1)) / 2 for work in self.works]
        self.total = sum(self.weights)
        self.holders: dict[_Phrase, list[int]] = {}
        self.subfields: dict[_Phrase, list[int]] = {}
        self.endings: Counter[_Phrase] = Counter()
        for number, work in enumerate(self.works):
            for name in work.subjects:
                self.subfields.setdefault((name,), []).append(number)
            for phrase, ends in _phrases(work.title).items():
                self.holders.setdefault(phrase, []).append(number)
                self.endings[phrase] += ends

    def titles_with(self, phrase: _Phrase) -> list[int]:
        return self.subfields.get(phrase) or self.holders[phrase]

    def share(self, phrase: _Phrase, without: Container[int] = ()) -> float:
        """One title alone counts little, so that one famous work does not name a community."""
        own = [self.weights[number] for number in self.titles_with(phrase) if number not in without]
        return (sum(own) - own[0] * 0.9) / self.total if own else 0.0

    def whole_phrases(self) -> list[_Phrase]:
        holders, common = self.holders, label_words().common
        repeated = [phrase for phrase, own in holders.items() if len(own) > 1]
        tried = repeated if len(repeated) > _CANDIDATES else list(holders)
        parts = {
            part
            for phrase in tried
            for part in (phrase[1:], phrase[:-1])
            if part and len(holders[phrase]) >= _PART_OF_LONGER * len(holders[part])
        }
        return [
            phrase
            for phrase in tried
            if self.endings[phrase] >= _FINISHED * len(holders[phrase])
            and phrase not in parts
            and not common.issuperset(phrase)
        ]


def label_communities(communities: Sequence[Sequence[Described]]) -> list[str]:
    """Give each community a short name that no other has.

    A known sub-field, or failing that a phrase, scores by the share of the community's titles that
    show it, and by how much rarer it is in the whole corpus. A second one describes the titles that
    the first leaves out. Where titles offer neither, the name is "Community 7".
    """
    samples = [_Sample(works) for works in communities]
    everywhere: Counter[_Phrase] = Counter()
    for sample in samples:
        for found in (sample.subfields, sample.holders):
            everywhere.update({phrase: len(own) for phrase, own in found.items()})
    titles = sum(len(sample.works) for sample in samples)

    def worth(sample: _Sample, phrases: Iterable[_Phrase]) -> dict[_Phrase, float]:
        scale = titles / len(sample.works)
        lifts = ((p, len(sample.titles_with(p)) * scale / everywhere[p]) for p in phrases)
        return {phrase: math.log1p(lift) * _BONUS_BY_LENGTH[len(phrase)] for phrase, lift in lifts}

    labels: list[str] = []
    taken: set[frozenset[str]] = set()
    for number, sample in enumerate(samples, 1):
        options = _labels(sample, partial(worth, sample)) if sample.works else ()
        label = next((label for label in options if _words(label) not in taken), "")
        taken.add(_words(label))
        labels.append(label or f"Community {number}")
    return labels


def _labels(
    sample: _Sample, worth: Callable[[Iterable[_Phrase]], Mapping[_Phrase, float]]
) -> Iterator[str]:
    """Possible names, the best first. A sub-field's second community gets a phrase as well."""
    options = list(islice(_options(sample, worth(sample.subfields)), _MOST_KNOWN_NAMES))
    least = max(_LEAST_SHARE, _NEXT_BEST * sum(map(sample.share, options[0]))) if options else 0
    fitting = [[name for (name,) in own] for own in options if sum(map(sample.share, own)) >= least]
    for first, *others in fitting:
        joint = ", " if any(" and " in name for name in (first, *others)) else " & "
        yield joint.join([first, *map(_lowered, others)])
    known = fitting[0] if fitting else []
    for phrases in _options(sample, worth(sample.whole_phrases())):
        spelt = [_spell(phrase, sample) for phrase in phrases]
        if not known:
            yield _capitalised(" & ".join(spelt))
        for text in spelt if known else ():
            if known[0] not in describe(text).subjects:
                yield f"{known[0]}: {text}"


def describe(title: str, cited_by: int = 0, topics: Sequence[str] = ()) -> Described:
    words = list(map(_singular, _WORD.findall(title.lower())))
    pairs, known = list(map(" ".join, pairwise(words))), label_words()
    misleading = " ".join(known.other_meanings.intersection(pairs)).split()
    shown = map(known.subfields.get, [*(w for w in words if w not in misleading), *pairs])
    subjects = dict.fromkeys([*filter(None, shown), *topics])
    return Described(title, cited_by, list(subjects), list(dict.fromkeys(filter(_telling, words))))


@cache
def _telling(word: str) -> bool:
    return bool(_stem(word)) and word not in label_words().common


def _lowered(name: str) -> str:
    return name if _NAME.search(name[:3]) else name[0].lower() + name[1:]


def _phrases(title: str) -> dict[_Phrase, bool]:
    """Each phrase of a title, and whether punctuation or a filler word follows it."""
    phrases: dict[_Phrase, bool] = {}
    for run in _runs(title):
        stems = tuple(map(_stem, run))
        for end in range(1, len(stems) + 1):
            for start in range(max(end - len(_BONUS_BY_LENGTH), 0), end):
                phrase = stems[start:end]
                phrases[phrase] = end == len(stems) or phrases.get(phrase, False)
    return phrases


def _runs(title: str) -> Iterator[list[str]]:
    """The stretches of a title between punctuation and filler words."""
    run: list[str] = []
    for token in _TOKEN.findall(_UBIQUITOUS.sub(",", title.replace("’", "'")) + ","):
        if _stem(token):
            run.append(token)
        elif run:
            yield run
            run = []


@cache
def _stem(token: str) -> str:
    """The lower-case singular, or nothing for what is never part of a label."""
    word = token.lower()
    stem = singular(word)
    filler = label_words().filler
    useless = word in filler or stem in filler or len(word) < 2 or not any(map(str.isalpha, word))
    return "" if useless else stem


def _options(sample: _Sample, worth: Mapping[_Phrase, float]) -> Iterator[tuple[_Phrase, ...]]:
    """Possible labels, the best first: a phrase, with a second one where that adds something."""

    def ranked(phrases: Iterable[_Phrase], without: Container[int]) -> list[tuple[_Phrase, float]]:
        scores = ((p, round(sample.share(p, without) * worth[p], 9)) for p in phrases)
        # The sort is stable, so a tie goes to the phrase from the more cited title.
        return sorted(scores, key=lambda item: -item[1])[:_CANDIDATES]

    best = ranked(worth, ())
    for first, score in best:
        for second, added in ranked(dict(best), set(sample.titles_with(first))):
            useful = added >= score * _SECOND_PHRASE and not _overlap(first, second)
            if useful and _fits(first + second):
                yield first, second
        if _fits(first):
            yield (first,)


def _fits(words: _Phrase) -> bool:
    return len(words) <= _MOST_WORDS and len(" ".join(words)) <= _LONGEST_LABEL


def _overlap(first: _Phrase, second: _Phrase) -> bool:
    """Also for a phrase and its acronym, and for forms of a word such as "bias" and "biases"."""
    return not _roots(first).isdisjoint(_roots(second))


def _roots(phrase: _Phrase) -> set[str]:
    words = "-".join(phrase).split("-")
    return {"".join(word[0] for word in words), *(word.rstrip("es")[:5] for word in words)}


def _words(label: str) -> frozenset[str]:
    return frozenset(map(_singular, _WORD.findall(label.lower())))


def _spell(phrase: _Phrase, sample: _Sample) -> str:
    """The phrase as the titles most often write it, in lower case but for names like "RLHF"."""
    written: list[list[str]] = []
    for title in (sample.works[number].title for number in sample.holders[phrase]):
        for run in _runs(title.lower() if title.isupper() else title):
            spans = (run[i : i + len(phrase)] for i in range(len(run)))
            written += (span for span in spans if tuple(map(_stem, span)) == phrase)
    return " ".join(map(_usual_form, zip(*written, strict=True))) or " ".join(phrase)


def _usual_form(forms: Sequence[str]) -> str:
    [(word, _)] = Counter(form.lower() for form in forms).most_common(1)
    named = Counter(form for form in forms if form.lower() == word and _NAME.search(form))
    if named.total() * 4 < len(forms):
        return word
    parts = named.most_common(1)[0][0].split("-")
    return "-".join(part if _NAME.search(part) else part.lower() for part in parts)


def _capitalised(label: str) -> str:
    return label[:1].upper() + label[1:] if re.split("[ -]", label)[0].islower() else label


@cache
def label_words() -> LabelWords:
    text = resources.files(__package__).joinpath("label_words.yaml").read_text(encoding="utf-8")
    lists = yaml.safe_load(text)
    subfields = {
        term: name for name, shown_by in lists["subfields"].items() for term in _terms(shown_by)
    }
    filler, common = (frozenset(lists[name].split()) for name in ("filler", "common"))
    return LabelWords(filler, common, subfields, frozenset(_terms(lists["other_meanings"])))


def _terms(listed: str) -> list[str]:
    return [" ".join(map(_singular, words.split())) for words in listed.split(",")]
