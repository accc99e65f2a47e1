"""Sort short texts into categories, learning from labelled examples on every build.

Red-flag themes and citation roles use it. It knows nothing of either: a text is a heading and a
body, and a category is any id.
"""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from citegraph.text import stems

# --------------------------------------------------------------------------------------------------
# Cut texts into words, and reduce each word to what its other forms have in common.

Text = tuple[str, str]
"""A heading and a body, such as a red flag's label and its detail."""

_Keys = NDArray[np.uint64]
Indices = NDArray[np.intp]
Floats = NDArray[np.float64]

# A reviewer's point is made long before this; the limit bounds the cost of a runaway field.
_MAX_CHARACTERS = 2000
_MOST_WORDS = 4
_LEAST_SHARE_OF_CREDIT = 0.2
_WORD = re.compile(r"[^\W\d_][^\W_]*|\d+(?:[.,]\d+)*(?:[a-z]\b)?")
_FILLERS = re.compile(
    "an?|the|of|to|in|on|at|by|for|from|with|and|or|as|is|are|was|were|be|been|being|it|its|this"
    "|that|these|those|they|their|them|there|has|have|had|do|does|did|s|so|which|any|into|also"
)
_NEGATIONS = re.compile("no[tr]?|none|never|neither|without|lack(s|ed|ing)?|missing|absen(t|ce)")
_ROOT = re.compile("(?:over|under|inter).{4}|.{0,5}")
_PHRASE_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def stem(word: str) -> str:
    """The part that a lower-case word's forms share; empty for a word that says nothing."""
    if word[0].isdigit():
        return _magnitude(word)
    if _FILLERS.fullmatch(word):
        return ""
    if _NEGATIONS.fullmatch(word):
        return "no"
    return stems.stem(word)


def _magnitude(number: str) -> str:
    """A number that stands for its kind: 7B, a decimal, a small count, a year or a large one."""
    if number[-1].isalpha():
        return "9" + number[-1]
    if "." in number:
        return "0.5"
    if len(number) == 1 or (len(number) == 2 and number <= "50"):
        return "9"
    return "2020" if len(number) == 4 and number.startswith("20") else "100"


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text[:_MAX_CHARACTERS]).lower()
    return text.replace("n't", " not").replace("n’t", " not")


def split(text: str) -> list[str]:
    return _WORD.findall(_plain(text))


def says_something(text: str) -> bool:
    return not all(_FILLERS.fullmatch(word[0]) for word in _WORD.finditer(_plain(text)))


@dataclass(frozen=True)
class Words:
    """The words of many texts, end to end, as parallel arrays with an entry for each word.

    `spelling` is the word's place in `spellings`. `field` says where the word stands: text i has
    its heading in field 2i and its body in 2i + 1. `root` is coarser than `stem`: it stands for
    the word's class, or else for its first letters.
    """

    text_count: int
    spellings: list[str]
    spelling: Indices
    field: Indices
    stem: _Keys
    root: _Keys

    def phrases(self, of: _Keys, length: int) -> tuple[Indices, _Keys]:
        """Where each run of `length` words within one field starts, and a key for the run."""
        count = max(len(self.stem) - length + 1, 0)
        keys = of[:count]
        for offset in range(1, length):
            keys = keys * _PHRASE_MULTIPLIER + of[offset : offset + count]
        starts = np.flatnonzero(self.field[:count] == self.field[length - 1 :])
        return starts, keys[starts]

    def strongest(self, credit: Floats, owner: Indices, owners: int) -> list[tuple[str, ...]]:
        """The few words with the most credit in each set of words, in the order of the text.

        `owner` gives each word the number of its set, which is a text or a group of texts.
        """
        owner_and_stem = owner.astype(np.uint64) << np.uint64(32) | self.stem
        _, firsts, alike = np.unique(owner_and_stem, return_index=True, return_inverse=True)
        totals = np.bincount(alike, credit).round(6)
        order = np.lexsort((firsts, -totals, owner[firsts]))
        firsts, totals = firsts[order], totals[order]
        leaders = np.searchsorted(owner[firsts], owner[firsts])
        is_near_top = np.arange(len(firsts)) - leaders < _MOST_WORDS
        is_strong = (totals > 0) & (totals >= _LEAST_SHARE_OF_CREDIT * totals[leaders])
        places = np.sort(firsts[is_near_top & is_strong])
        chosen: list[tuple[str, ...]] = [()] * owners
        for own, word in zip(owner[places].tolist(), self.spelling[places].tolist(), strict=True):
            chosen[own] += (self.spellings[word],)
        return chosen


class WordReader:
    """Cuts texts into `Words`.

    `word_classes` has a line for each set of words that play the same part, such as "small tiny
    scant". They share a root, so what is learnt for one carries over to the rest. `stem` says
    which forms are one word.
    """

    def __init__(self, word_classes: str = "", stem: Callable[[str], str] = stem) -> None:
        self._stem = stem
        lines = [split(line) for line in word_classes.splitlines() if not line.startswith("#")]
        self._classes = {stem(word): stem(words[0]) for words in lines for word in words}
        self._keys = lru_cache(maxsize=100_000)(self._stem_and_root)

    def read(self, texts: Sequence[Text]) -> Words:
        fields = [split(field) for text in texts for field in text]
        written = list(chain.from_iterable(fields))
        numbers = {word: number for number, word in enumerate(dict.fromkeys(written))}
        bases, roots = np.array([self._keys(word) for word in numbers], np.uint64).reshape(-1, 2).T
        spelling = np.fromiter(map(numbers.__getitem__, written), np.intp, len(written))
        field = np.repeat(np.arange(len(fields)), [len(words) for words in fields])
        kept = bases[spelling] != 0
        spelling, field = spelling[kept], field[kept]
        return Words(len(texts), list(numbers), spelling, field, bases[spelling], roots[spelling])

    def _stem_and_root(self, word: str) -> tuple[int, int]:
        """Checksums, which unlike `hash` are the same in every run. A filler word gets zeros."""
        base = self._stem(word)
        if not base:
            return 0, 0
        word_class = self._classes.get(base)
        root = f"{word_class}=" if word_class else f"{_ROOT.findall(base)[0]}-"
        return zlib.crc32(base.encode()), zlib.crc32(root.encode())


# --------------------------------------------------------------------------------------------------
# Turn the words of texts into TF-IDF vectors, remembering which word gave each feature.

_HEADING_WEIGHT = 0.45
_PAIR_WEIGHT = 1.0
_ROOT_WEIGHT = 0.9


@dataclass(frozen=True)
class Occurrences:
    """Features found in texts. Each covers `length` words and adds its value to a column."""

    starts: Indices
    length: int
    columns: Indices
    values: Floats


def _look_up(known: _Keys, keys: _Keys) -> tuple[Indices, NDArray[np.bool_]]:
    """The place of each key among the sorted known ones, and whether it is there."""
    places = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    return places, known[places] == keys


def _terms(words: Words) -> Iterator[tuple[Indices, int, _Keys, float]]:
    """For stems, roots and pairs of roots in turn: their starts, length, keys and weight."""
    everywhere = np.arange(len(words.stem))
    yield everywhere, 1, words.stem, 1.0
    yield everywhere, 1, words.root, _ROOT_WEIGHT
    starts, pairs = words.phrases(words.root, 2)
    yield starts, 2, pairs, _PAIR_WEIGHT


class Features:
    """The columns of the vectors, which come from the examples alone.

    Each term of the examples has two columns, one for the whole text and one for the heading.
    Each category has two that count its cues, which are phrases known to point to it. Nothing is
    learnt from the texts being sorted, so adding a scan changes no result for another scan.
    """

    def __init__(
        self, examples: Words, cues: Sequence[Sequence[str]], cue_weight: float, reader: WordReader
    ) -> None:
        self._cue_weight = cue_weight
        keys = np.concatenate([keys for _, _, keys, _ in _terms(examples)])
        self._terms, counts = np.unique(keys, return_counts=True)
        self._idf = np.log1p(examples.text_count / (1 + counts))
        self._unknown_idf = np.log1p(examples.text_count)
        self._category_count = len(cues)
        self._cues = list(_cue_keys(cues, reader))
        self.width = 2 * (len(self._terms) + self._category_count)

    def rarity(self, keys: _Keys) -> Floats:
        """The inverse frequency of each stem or root among the examples."""
        places, known = _look_up(self._terms, keys)
        rarities: Floats = np.where(known, self._idf[places], self._unknown_idf)
        return rarities

    def known_share(self, words: Words) -> Floats:
        """For each text, the share of its words that some example has. It is 0 with no word."""
        texts = words.field // 2
        known = np.bincount(texts, _look_up(self._terms, words.root)[1], words.text_count)
        return known / np.maximum(np.bincount(texts, minlength=words.text_count), 1)

    def find(self, words: Words) -> list[Occurrences]:
        return [*self._find_terms(words), *self._find_cues(words)]

    def matrix(self, words: Words, occurrences: Sequence[Occurrences]) -> sparse.csr_array:
        rows = words.field[np.concatenate([seen.starts for seen in occurrences])] // 2
        columns = np.concatenate([seen.columns for seen in occurrences])
        values = np.concatenate([seen.values for seen in occurrences])
        return sparse.csr_array((values, (rows, columns)), shape=(words.text_count, self.width))

    def _find_terms(self, words: Words) -> Iterator[Occurrences]:
        idf = self.rarity(words.stem)
        # Unknown words count towards the length, so that a text in strange words scores low.
        squares = np.bincount(words.field, idf**2, 2 * words.text_count).reshape(-1, 2)
        whole_length, heading_length = np.sqrt(squares.sum(axis=1)), np.sqrt(squares[:, 0])
        for starts, length, keys, weight in _terms(words):
            places, known = _look_up(self._terms, keys)
            starts, places = starts[known], places[known]
            values = weight * self._idf[places]
            texts, in_body = np.divmod(words.field[starts], 2)
            yield Occurrences(starts, length, places, values / whole_length[texts])
            heading = in_body == 0
            yield Occurrences(
                starts[heading],
                length,
                places[heading] + len(self._terms),
                _HEADING_WEIGHT * values[heading] / heading_length[texts[heading]],
            )

    def _find_cues(self, words: Words) -> Iterator[Occurrences]:
        found = []
        for length, cue_keys, categories in self._cues:
            starts, keys = words.phrases(words.stem, length)
            places, known = _look_up(cue_keys, keys)
            hits, category = np.nonzero(categories[places[known]])
            found.append((starts[known][hits], length, category))
        counts = np.zeros(2 * words.text_count)
        for starts, _, _ in found:
            counts += np.bincount(words.field[starts], minlength=len(counts))
        for starts, length, category in found:
            field = words.field[starts]
            columns = 2 * len(self._terms) + 2 * category + field % 2
            yield Occurrences(starts, length, columns, self._cue_weight / np.sqrt(counts[field]))


def _cue_keys(
    cues: Sequence[Sequence[str]], reader: WordReader
) -> Iterator[tuple[int, _Keys, NDArray[np.bool_]]]:
    """For each length of cue: the sorted keys, and a table of the categories that each key cues."""
    category_of = np.repeat(np.arange(len(cues)), [len(phrases) for phrases in cues])
    words = reader.read([(phrase, "") for phrases in cues for phrase in phrases])
    lengths = np.bincount(words.field)
    for length in sorted(set(lengths.tolist()) - {0}):
        starts, keys = words.phrases(words.stem, length)
        whole = lengths[words.field[starts]] == length
        distinct, rows = np.unique(keys[whole], return_inverse=True)
        categories = np.zeros((len(distinct), len(cues)), bool)
        categories[rows, category_of[words.field[starts[whole]] // 2]] = True
        yield length, distinct, categories


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Each row scaled to length 1, so that the product of two is their cosine."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    scaled = matrix.copy()
    scaled.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return scaled


# --------------------------------------------------------------------------------------------------
# Fit a weight for every feature and category, so that even a user's few examples count.

# The lower an example's penalty, the more closely the model follows it.
_PENALTY = 0.7
_OWN_PENALTY = 0.2
_REMOVED_PENALTY = 20.0
# A built-in example is left out if its cosine with a user's example of another category
# reaches this. Examples of the catch-all are left out sooner, as new categories come from there.
_CONTRADICTING_LIKENESS = 0.25
_CONTRADICTING_CATCH_ALL_LIKENESS = 0.1
# A category with fewer examples than this scores low on new wording, so its scores are scaled up.
_AMPLE_EXAMPLES = 50
# Scaling up also magnifies chance resemblance, so this much is taken off for each unit of gain.
_OFFSET_PER_GAIN = 0.035
# The share of naive Bayes in the model, beside the ridge regression.
_BAYES_SHARE = 0.3
_BAYES_SMOOTHING = 0.003
_BAYES_SCALE = 0.15
# The solver takes a fixed number of steps, which bounds its time. Scores settle to two decimals.
_STEPS = 14
_TINY = 1e-30


class LabelledText(NamedTuple):
    text: Text
    category: str


@dataclass(frozen=True)
class TrainingSet:
    """What a sorter learns from.

    `catch_all` is the category of texts that fit no other. `own` examples are a user's, and
    outweigh the `built_in` ones, whose category may be one that the user has removed. `cues` has
    a list of telling phrases for each category, which count for more as `cue_weight` rises.
    `word_classes` and `stem` are as for `WordReader`.
    """

    categories: Sequence[str]
    catch_all: str
    built_in: Sequence[LabelledText]
    own: Sequence[LabelledText] = ()
    cues: Sequence[Sequence[str]] = ()
    cue_weight: float = 0.3
    word_classes: str = ""
    stem: Callable[[str], str] = stem


class LinearModel(NamedTuple):
    """A text's scores are its features times `weights`, less `offsets`: a column a category.

    Categories that the user removed have the last columns. `yields` has an entry for each of the
    others, and marks those that take no text which fits a removed category better.
    """

    weights: Floats
    offsets: Floats
    yields: NDArray[np.bool_]

    def scores(self, matrix: sparse.csr_array) -> Floats:
        # Rounded, so that the last bits of one machine's arithmetic cannot break a tie.
        scores = np.round(matrix @ self.weights - self.offsets, 6)
        kept, removed = np.hsplit(scores, [len(self.yields)])
        outdone = self.yields & (kept < removed.max(axis=1, keepdims=True, initial=0))
        return np.where(outdone, np.minimum(kept, 0), kept)


def fit(matrix: sparse.csr_array, training: TrainingSet) -> LinearModel:
    """`matrix` has a row of features for each built-in example, and then for each own one."""
    names = [example.category for example in (*training.built_in, *training.own)]
    kept = len(training.categories)
    columns = {key: n for n, key in enumerate(dict.fromkeys((*training.categories, *names)))}
    catch_all = columns[training.catch_all]
    labels = np.array([columns[name] for name in names])
    is_own = np.arange(len(names)) >= len(training.built_in)
    rows = np.flatnonzero(~_contradicted(matrix, labels, is_own, catch_all))

    targets = (labels[rows, None] == np.arange(len(columns))).astype(float)
    scarcity = _AMPLE_EXAMPLES / np.clip(targets.sum(axis=0), 1, _AMPLE_EXAMPLES)
    scarcity[catch_all] = scarcity[kept:] = 1
    # A removed category's examples stay, to show what no category should take. They hold a new
    # category back only a little, since it may well be meant to cover some of them.
    is_doubtful = (labels[rows, None] >= kept) & (scarcity > 1)
    usual = np.where(is_own[rows, None], _OWN_PENALTY, _PENALTY)
    penalties = np.where(is_doubtful, _REMOVED_PENALTY, usual)
    weights = fit_ridge(matrix[rows], targets * scarcity, penalties)
    weights += _BAYES_SHARE * (_naive_bayes(matrix[rows], targets) - weights)
    yields = (scarcity[:kept] == 1) & (np.arange(kept) != catch_all)
    return LinearModel(weights, _OFFSET_PER_GAIN * (scarcity - 1), yields)


def _naive_bayes(matrix: sparse.csr_array, targets: Floats) -> Floats:
    """How much commoner each feature is in each category than in the rest, on the ridge's scale.

    The regression leans on the few words that separate the examples. This gives every typical
    word some weight, which helps with wording unlike theirs.
    """
    means = matrix.T @ targets / np.maximum(targets.sum(axis=0), 1)
    logs = np.log(means + _BAYES_SMOOTHING)
    return np.asarray(_BAYES_SCALE * (logs - logs.mean(axis=1, keepdims=True)))


def _contradicted(
    matrix: sparse.csr_array, labels: Indices, is_own: NDArray[np.bool_], catch_all: int
) -> NDArray[np.bool_]:
    """Mark the built-in examples that resemble a user's example of another category."""
    contradicted = np.zeros(len(labels), bool)
    if is_own.any():
        unit = unit_rows(matrix)
        own = np.flatnonzero(is_own)
        likeness = (unit[np.flatnonzero(~is_own)] @ unit[own].T).tocoo()
        limits = np.where(
            labels == catch_all, _CONTRADICTING_CATCH_ALL_LIKENESS, _CONTRADICTING_LIKENESS
        )
        differs = labels[likeness.row] != labels[own[likeness.col]]
        contradicted[likeness.row[differs & (likeness.data >= limits[likeness.row])]] = True
    return contradicted


def fit_ridge(matrix: sparse.csr_array, targets: Floats, penalties: Floats) -> Floats:
    """The weights Xᵀ(XXᵀ + diag(penalties))⁻¹Y, by conjugate gradients on all targets at once.

    `penalties` has a column for each target, or one for them all.
    """
    # Most features occur in one example only, and so add to nothing but the diagonal of XXᵀ.
    is_shared = np.bincount(matrix.indices, minlength=matrix.shape[1]) > 1
    shared = matrix[:, np.flatnonzero(is_shared)]
    transposed = shared.T.tocsr()
    diagonal = penalties + (matrix.power(2) @ (~is_shared).astype(float))[:, None]

    solution = np.zeros_like(targets)
    residual, direction = targets.copy(), targets.copy()
    error = _column_dots(residual, residual)
    for _ in range(_STEPS):
        image = shared @ (transposed @ direction) + diagonal * direction
        step = error / (_column_dots(direction, image) + _TINY)
        solution += step * direction
        residual -= step * image
        previous, error = error, _column_dots(residual, residual)
        direction = residual + error / (previous + _TINY) * direction
    return np.asarray(matrix.T @ solution)


def _column_dots(left: Floats, right: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->j", left, right))


# --------------------------------------------------------------------------------------------------
# Score texts for every category, and find the words that decided.

# Texts are scored this many at a time, which bounds the memory.
_BATCH = 5000


@dataclass(frozen=True)
class Scored:
    """Some texts with their `scores`: a row a text and a column a category.

    A category's own examples score about 1 for it, and unrelated texts about 0. `known_share`
    is the share of each text's words that some example has.
    """

    scores: Floats
    known_share: Floats
    _words: Words
    _occurrences: Sequence[Occurrences]
    _weights: Floats

    @property
    def has_heading(self) -> NDArray[np.bool_]:
        return np.bincount(self._words.field, minlength=2 * len(self.scores))[::2] > 0

    def deciding_words(self, chosen: Indices) -> list[tuple[str, ...]]:
        """For each text, the few words that add most to the score of its chosen category."""
        text_of_word = self._words.field // 2
        credit = np.zeros(len(text_of_word))
        for found in self._occurrences:
            weights = self._weights[found.columns, chosen[text_of_word[found.starts]]]
            # The words of a phrase share its credit equally.
            share = found.values * weights / found.length
            for offset in range(found.length):
                credit += np.bincount(found.starts + offset, share, len(credit))
        return self._words.strongest(credit, text_of_word, len(chosen))


class Sorter:
    """A linear model of the categories, fitted to the examples when it is made."""

    def __init__(self, training: TrainingSet) -> None:
        self.categories = training.categories
        self.reader = WordReader(training.word_classes, training.stem)
        words = self.reader.read([example.text for example in (*training.built_in, *training.own)])
        self.features = Features(words, training.cues, training.cue_weight, self.reader)
        self._model = fit(self.features.matrix(words, self.features.find(words)), training)

    def score(self, texts: Sequence[Text]) -> Iterator[Scored]:
        """The texts in order, a batch at a time."""
        for start in range(0, len(texts), _BATCH):
            words = self.reader.read(texts[start : start + _BATCH])
            occurrences = self.features.find(words)
            scores = self._model.scores(self.features.matrix(words, occurrences))
            known_share = self.features.known_share(words)
            yield Scored(scores, known_share, words, occurrences, self._model.weights)
