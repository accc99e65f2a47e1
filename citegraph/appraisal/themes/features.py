"""Turn the words of flags into TF-IDF vectors, remembering which word gave each feature."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from citegraph.appraisal.themes.words import Floats, Indices, Keys, Words

_LABEL_WEIGHT = 0.45
_PAIR_WEIGHT = 0.8
_ROOT_WEIGHT = 0.9
_CUE_WEIGHT = 0.2
_LABEL_CUE_WEIGHT = 0.3


@dataclass(frozen=True)
class Sightings:
    """Features seen in text: each covers `length` words from its start, and adds to a column."""

    starts: Indices
    length: int
    columns: Indices
    values: Floats


def _look_up(known: Keys, keys: Keys) -> tuple[Indices, NDArray[np.bool_]]:
    """The place of each key among the sorted known ones, and whether it is there."""
    places = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    return places, known[places] == keys


def _terms(words: Words) -> Iterator[tuple[Indices, int, Keys, float]]:
    """Stems, roots and pairs of roots: starts, length, keys and weight."""
    everywhere = np.arange(len(words.stem))
    yield everywhere, 1, words.stem, 1.0
    yield everywhere, 1, words.root, _ROOT_WEIGHT
    starts, pairs = words.phrases(words.root, 2)
    yield starts, 2, pairs, _PAIR_WEIGHT


class Features:
    """The terms of the examples, in the label and anywhere, and a count of each theme's cues.

    Nothing is learnt from the flags being sorted, so adding a scan moves no other scan's flags.
    """

    def __init__(self, examples: Words, cues: Sequence[Sequence[str]]) -> None:
        keys = np.concatenate([keys for _, _, keys, _ in _terms(examples)])
        self._terms, counts = np.unique(keys, return_counts=True)
        self._idf = np.log1p(examples.flag_count / (1 + counts))
        self._unknown_idf = np.log1p(examples.flag_count)
        self._theme_count = len(cues)
        self._cues = list(_cue_keys(cues))
        self.width = 2 * (len(self._terms) + self._theme_count)

    def rarity(self, keys: Keys) -> Floats:
        """The inverse frequency of each stem or root among the examples."""
        places, known = _look_up(self._terms, keys)
        rarities: Floats = np.where(known, self._idf[places], self._unknown_idf)
        return rarities

    def sight(self, words: Words) -> list[Sightings]:
        return [*self._sight_terms(words), *self._sight_cues(words)]

    def matrix(self, words: Words, sightings: Sequence[Sightings]) -> sparse.csr_array:
        rows = words.field[np.concatenate([seen.starts for seen in sightings])] // 2
        columns = np.concatenate([seen.columns for seen in sightings])
        values = np.concatenate([seen.values for seen in sightings])
        return sparse.csr_array((values, (rows, columns)), shape=(words.flag_count, self.width))

    def _sight_terms(self, words: Words) -> Iterator[Sightings]:
        idf = self.rarity(words.stem)
        # Unknown words count towards the length, so that a flag in strange words scores low.
        squares = np.bincount(words.field, idf**2, 2 * words.flag_count).reshape(-1, 2)
        whole_length, label_length = np.sqrt(squares.sum(axis=1)), np.sqrt(squares[:, 0])
        for starts, length, keys, weight in _terms(words):
            places, known = _look_up(self._terms, keys)
            starts, places = starts[known], places[known]
            values = weight * self._idf[places]
            flags, in_detail = np.divmod(words.field[starts], 2)
            yield Sightings(starts, length, places, values / whole_length[flags])
            label = in_detail == 0
            yield Sightings(
                starts[label],
                length,
                places[label] + len(self._terms),
                _LABEL_WEIGHT * values[label] / label_length[flags[label]],
            )

    def _sight_cues(self, words: Words) -> Iterator[Sightings]:
        found = []
        for length, cue_keys, themes in self._cues:
            starts, keys = words.phrases(words.stem, length)
            places, known = _look_up(cue_keys, keys)
            hits, theme = np.nonzero(themes[places[known]])
            found.append((starts[known][hits], length, theme))
        counts = np.zeros(2 * words.flag_count)
        for starts, _, _ in found:
            counts += np.bincount(words.field[starts], minlength=len(counts))
        for starts, length, theme in found:
            field = words.field[starts]
            weight = np.where(field % 2, _CUE_WEIGHT, _LABEL_CUE_WEIGHT)
            columns = 2 * len(self._terms) + 2 * theme + field % 2
            yield Sightings(starts, length, columns, weight / np.sqrt(counts[field]))


def _cue_keys(cues: Sequence[Sequence[str]]) -> Iterator[tuple[int, Keys, NDArray[np.bool_]]]:
    """For each length of cue: the sorted keys, and a table of the themes that each key cues."""
    theme_of = np.repeat(np.arange(len(cues)), [len(phrases) for phrases in cues])
    words = Words.of([(phrase, "") for phrases in cues for phrase in phrases])
    lengths = np.bincount(words.field)
    for length in sorted(set(lengths.tolist()) - {0}):
        starts, keys = words.phrases(words.stem, length)
        whole = lengths[words.field[starts]] == length
        distinct, rows = np.unique(keys[whole], return_inverse=True)
        themes = np.zeros((len(distinct), len(cues)), bool)
        themes[rows, theme_of[words.field[starts[whole]] // 2]] = True
        yield length, distinct, themes


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Each row scaled to length 1, so that the product of two is their cosine."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    scaled = matrix.copy()
    scaled.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return scaled
