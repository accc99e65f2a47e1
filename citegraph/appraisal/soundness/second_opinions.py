"""Setting a paper's other checklists against its first, to show how reliable ratings are."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from citegraph.appraisal.soundness.ratings import Opinion, as_given, ratings_of
from citegraph.appraisal.soundness.scale import SoundnessScale
from citegraph.model.ratings import AnswerPair, RatingKind, SecondRating
from citegraph.model.scans import checklist_of


def compare_opinions(
    opinions: Mapping[str, Sequence[Opinion]], scale: SoundnessScale
) -> dict[str, tuple[SecondRating, ...]]:
    """The second ratings of the papers that have any."""
    compared = [(work, *pair) for work, own in opinions.items() for pair in _to_compare(own)]
    alone = scale.assess(
        [ratings_of([other._replace(copied=frozenset())]) for *_, other in compared]
    )
    by_work: dict[str, list[SecondRating]] = {}
    for (work, first, other), soundness in zip(compared, alone, strict=True):
        shared = sorted(first.answers.keys() & other.answers.keys())
        later = other if other.scan.version >= first.scan.version else first
        pairs = tuple(
            AnswerPair(*key, as_given(first.answers[key]), as_given(other.answers[key]))
            for key in shared
            if key not in later.copied
        )
        rated = replace(soundness, failed=scale.failed(checklist_of(other.scan.answers)))
        copied = len(shared) - len(pairs)
        by_work.setdefault(work, []).append(
            SecondRating(other.kind, other.scan.source, first.scan.id, pairs, rated, copied)
        )
    return {work: tuple(own) for work, own in by_work.items()}


def _to_compare(opinions: Sequence[Opinion]) -> Iterator[tuple[Opinion, Opinion]]:
    # A consensus agrees with its raters by design, and a scan that was saved twice with itself.
    own = [o for o in opinions if not o.scan.consensus and len(o.copied) < len(o.answers)]
    scans = [opinion for opinion in own if opinion.kind is RatingKind.SCAN]
    yield from ((scans[0], other) for other in scans[1:])
    for calibration in own[len(scans) :] if scans else ():
        checked = (scan for scan in scans if scan.scan.id == calibration.scan.id)
        yield next(checked, scans[0]), calibration
