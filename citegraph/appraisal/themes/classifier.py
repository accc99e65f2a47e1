"""A linear model of the themes, fitted to the taxonomy's examples on every build."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from citegraph.appraisal.themes.features import Features, Floats
from citegraph.appraisal.themes.taxonomy import Taxonomy
from citegraph.appraisal.themes.words import FlagText, Words
from citegraph.model.themes import OTHER, FlagTheme


class Classifier:
    def __init__(self, taxonomy: Taxonomy) -> None:
        self._ids = [theme.id for theme in taxonomy.themes.values() if not theme.is_group]
        words = Words.of([(example.flag, example.detail) for example in taxonomy.examples])
        self._features = Features(words, [taxonomy.cues.get(key, ()) for key in self._ids])
        matrix = self._features.matrix(words, self._features.sight(words))
        targets = np.array([[e.themes[0] == key for key in self._ids] for e in taxonomy.examples])
        self._weights = _ridge(matrix, targets.astype(float))

    def classify(self, flags: Sequence[FlagText]) -> list[FlagTheme]:
        words = Words.of(flags)
        scores = self._features.matrix(words, self._features.sight(words)) @ self._weights
        odds = np.exp(8 * scores)
        shares = odds / odds.sum(axis=1, keepdims=True)
        return [
            FlagTheme(self._ids[row.argmax()] if top > 0.1 else OTHER, round(float(row.max()), 2))
            for row, top in zip(shares, scores.max(axis=1), strict=True)
        ]


def _ridge(matrix: sparse.csr_array, targets: Floats) -> Floats:
    kernel = (matrix @ matrix.T).toarray() + np.eye(len(targets))
    return np.asarray(matrix.T @ np.linalg.solve(kernel, targets))
