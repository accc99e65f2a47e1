"""Give every red flag its theme, and group those that fit none as candidates for new themes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from citegraph.appraisal.sorter import Floats, Indices, Scored, Sorter, Text, Words, unit_rows
from citegraph.appraisal.themes.taxonomy import ThemeTaxonomy
from citegraph.model.appraisal import OTHER, FlagSorting, FlagTheme, ThemeCandidate
from citegraph.model.scans import Scan

# --------------------------------------------------------------------------------------------------
# Group the flags that fit no theme by likeness, as candidates for new themes.

_FlagPlace = tuple[str, int]
"""A scan's id and a flag's position."""

_LEAST_LIKENESS = 0.2
_LABEL_WEIGHT = 2.0
# Groups form round at most this many flags, so that the time stays linear.
_MOST_CENTRES = 1000
_BATCH = 2000


def _group_by_likeness(
    places: Mapping[Text, Sequence[_FlagPlace]], sorter: Sorter
) -> tuple[ThemeCandidate, ...]:
    """Every flag is in one group, if only by itself. The largest groups come first."""
    if not places:
        return ()
    texts = sorted(places)
    words = sorter.reader.read(texts)
    weights = sorter.features.rarity(words.root) * np.where(words.field % 2, 1, _LABEL_WEIGHT)
    roots, columns = np.unique(words.root, return_inverse=True)
    shape = (len(texts), len(roots))
    vectors = unit_rows(sparse.csr_array((weights, (words.field // 2, columns)), shape=shape))
    copies = np.array([len(places[text]) for text in texts])

    centres, groups = np.unique(_nearest_centres(vectors, copies), return_inverse=True)
    owner = groups[words.field // 2]
    names = words.strongest(_shared_credit(words, owner, weights), owner, len(centres))
    members: list[list[_FlagPlace]] = [[] for _ in centres]
    for text, group in zip(texts, groups.tolist(), strict=True):
        members[group] += places[text]
    found = [ThemeCandidate(n, tuple(sorted(m))) for n, m in zip(names, members, strict=True)]
    return tuple(sorted(found, key=lambda group: (-len(group.flags), group.words, group.flags)))


def _nearest_centres(vectors: sparse.csr_array, copies: Indices) -> Indices:
    """For each flag, the centre that it is most like, or itself where it is like none."""
    centres = _choose_centres(vectors, copies)
    towards = vectors[centres].T.tocsr()
    nearest = np.arange(len(copies))
    for start in range(0, len(copies), _BATCH):
        likeness = (vectors[start : start + _BATCH] @ towards).toarray().round(6)
        close = np.flatnonzero(likeness.max(axis=1) >= _LEAST_LIKENESS)
        nearest[start + close] = centres[likeness.argmax(axis=1)[close]]
    return nearest


def _choose_centres(vectors: sparse.csr_array, copies: Indices) -> Indices:
    """The flags round which groups form: those most like others, and unlike each other."""
    sample = np.arange(0, len(copies), -(-len(copies) // _MOST_CENTRES))
    likeness = (vectors[sample] @ vectors[sample].T).toarray().round(6)
    close = likeness >= _LEAST_LIKENESS
    support = ((likeness * close) @ copies[sample]).round(4)
    taken = np.zeros(len(sample), bool)
    centres = []
    for flag in np.argsort(-support, kind="stable"):
        if not taken[flag]:
            centres.append(flag)
            taken |= close[flag]
    return sample[centres]


def _shared_credit(words: Words, owner: Indices, weights: Floats) -> Floats:
    """Each word's weight times how often its group uses it, so that shared words name a group."""
    _, alike = np.unique(owner.astype(np.uint64) << np.uint64(32) | words.root, return_inverse=True)
    return np.asarray(weights * np.bincount(alike)[alike])


# --------------------------------------------------------------------------------------------------
# Give every flag of every scan its theme.

# A flag for which no theme reaches this score goes to `other`.
_LEAST_SCORE = 0.15
# A second theme needs both this score and this share of the best theme's score.
_SECOND_SCORE = 0.45
_SECOND_SHARE = 0.6
# Chosen so that confidence matches the share of right answers on flags that were never seen.
# A label states the point outright, so the same lead means more in a flag that has one.
_SHARPNESS = 13.0
_SHARPNESS_WITH_LABEL = 16.0
# Confidence falls once fewer of a flag's words than this are found in the examples.
_USUAL_KNOWN_SHARE = 0.85
# From this confidence on, a flag counts under its theme.
SURE = 0.65


class ThemeSorter:
    """Turns the general sorter's scores into a flag's theme, confidence and second theme."""

    def __init__(self, taxonomy: ThemeTaxonomy) -> None:
        self.themes = taxonomy.themes
        self._training = taxonomy.training_set()
        self._ids = self._training.categories
        self._other = self._ids.index(OTHER)

    @cached_property
    def sorter(self) -> Sorter:
        """It is fitted on first use, since PDFs and many tables have no flag to sort."""
        return Sorter(self._training)

    def classify(self, flags: Sequence[Text]) -> list[FlagTheme]:
        texts = [_without_repeat(*flag) for flag in flags]
        return [theme for batch in self.sorter.score(texts) for theme in self._classify(batch)]

    def _classify(self, batch: Scored) -> list[FlagTheme]:
        scores = batch.scores.copy()
        scores[:, self._other] = np.maximum(scores[:, self._other], _LEAST_SCORE)
        best = scores.argmax(axis=1)
        confidences = _confidences(batch, scores).tolist()
        seconds = self._seconds(scores, best)
        return [
            FlagTheme(self._ids[theme], confidence, second, words, sure=confidence >= SURE)
            for theme, confidence, second, words in zip(
                best.tolist(), confidences, seconds, batch.deciding_words(best), strict=True
            )
        ]

    def _seconds(self, scores: Floats, best: Indices) -> list[str]:
        """Each flag's second theme, or an empty string where no other theme scores well."""
        rest = scores.copy()
        rest[np.arange(len(best)), best] = rest[:, self._other] = -np.inf
        needed = np.maximum(_SECOND_SCORE, _SECOND_SHARE * scores.max(axis=1))
        strong = (rest.max(axis=1) >= needed) & (best != self._other)
        return [
            self._ids[theme] if is_strong else ""
            for theme, is_strong in zip(rest.argmax(axis=1).tolist(), strong.tolist(), strict=True)
        ]


def _without_repeat(label: str, detail: str) -> Text:
    """A label that is only the first words of the detail names no point, and is dropped."""
    opening = label.rstrip(".:… ")
    if not opening or not detail.startswith(opening):
        return label, detail
    rest = detail.removeprefix(opening)
    return (label, rest) if rest[:1] in ("", ".", ":") else ("", detail)


def _confidences(batch: Scored, scores: Floats) -> Floats:
    """Roughly the chance that each flag's best theme is right."""
    sharpness = np.where(batch.has_heading, _SHARPNESS_WITH_LABEL, _SHARPNESS)[:, None]
    # Leads are measured from the best score before `other` was raised, since fitting no theme is no
    # evidence.
    leads = scores - batch.scores.max(axis=1, keepdims=True)
    familiarity = np.minimum(batch.known_share / _USUAL_KNOWN_SHARE, 1) ** 2
    odds_against: Floats = np.exp(sharpness * leads).sum(axis=1)
    return np.asarray(familiarity / odds_against).round(2)


def sort_flags(scans: Mapping[str, Scan], classifier: ThemeSorter) -> FlagSorting:
    """Sort each flag by its own text alone, so that no other scan can change its theme."""
    texts = sorted({(flag.label, flag.detail) for scan in scans.values() for flag in scan.flags})
    if not texts:
        return FlagSorting(classifier.themes, dict.fromkeys(scans, ()))
    verdicts = dict(zip(texts, classifier.classify(texts), strict=True))

    by_scan = {}
    unsorted: dict[Text, list[_FlagPlace]] = defaultdict(list)
    for key, scan in scans.items():
        by_scan[key] = tuple(verdicts[flag.label, flag.detail] for flag in scan.flags)
        for flag, verdict in zip(scan.flags, by_scan[key], strict=True):
            if verdict.theme == OTHER and flag.struck is None:
                unsorted[flag.label, flag.detail].append((key, flag.position))
    groups = _group_by_likeness(unsorted, classifier.sorter)
    # A group needs two different flags. Scans of one paper that repeat a flag count once.
    said = {
        place: (scans[place[0]].paper.title.casefold(), label)
        for (label, _), places in unsorted.items()
        for place in places
    }
    candidates = [group for group in groups if len({said[place] for place in group.flags}) > 1]
    return FlagSorting(classifier.themes, by_scan, tuple(candidates))
