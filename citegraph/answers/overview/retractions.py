"""Retractions in words: what is known of one work, and how many works were checked."""

from collections.abc import Iterable
from typing import NamedTuple

from citegraph.answers.wording import spell_days
from citegraph.model.evidence import Retraction
from citegraph.model.identity import Status, Work
from citegraph.text.english import counted
from citegraph.text.ids import DOI

_STATES = {
    Retraction.RETRACTED: "was retracted",
    Retraction.WITHDRAWN: "was withdrawn",
    Retraction.PARTIAL: "has a partial retraction",
    Retraction.CONCERN: "has an expression of concern",
}


class RetractionCount(NamedTuple):
    """Of all `works`, some were `checked`, between two days. A catalogue can show a withdrawal
    with no check, so the `retracted` need not be among them. The `other` works have a lesser
    mark, or an id in doubt, and an override has `cleared` some."""

    works: int
    retracted: int
    checked: int
    first_day: str | None
    last_day: str | None
    other: int = 0
    cleared: int = 0

    @property
    def sentence(self) -> str:
        """What was found and what was checked, so that "none found" is not "none checked"."""
        sentences = [self._whole_retractions]
        if self.other:
            sentences.append(
                f"{counted(self.other, 'work')} {'has' if self.other == 1 else 'have'} a partial "
                "retraction, an expression of concern, or a marked id that is in doubt."
            )
        if self.cleared:
            sentences.append(f"Overrides cleared the mark on {counted(self.cleared, 'work')}.")
        return " ".join(sentences)

    @property
    def _whole_retractions(self) -> str:
        none = "none is known to be retracted" if self.other or self.cleared else "none was found"
        verb = "is" if self.retracted == 1 else "are"
        found = f"{counted(self.retracted, 'work')} {verb} marked as retracted or withdrawn"
        if not (self.first_day and self.last_day):
            unchecked = "No check for retractions is on record"
            return f"{unchecked}, but {found}." if self.retracted else f"{unchecked}."
        return (
            f"{self.checked:,} of {counted(self.works, 'work')} "
            f"{'was' if self.checked == 1 else 'were'} checked for retractions "
            f"{spell_days(self.first_day, self.last_day)}, and "
            f"{found if self.retracted else none}."
        )


def count_retractions(works: Iterable[Work]) -> RetractionCount:
    works = list(works)
    days = [work.retraction_checked for work in works if work.retraction_checked]
    retracted = sum(work.is_retracted for work in works)
    return RetractionCount(
        len(works),
        retracted,
        len(days),
        min(days, default=None),
        max(days, default=None),
        other=sum(bool(work.retraction) for work in works) - retracted,
        cleared=sum(bool(work.cleared) for work in works),
    )


def describe_retraction(work: Work) -> str:
    """What a registry says against the work, with the notice, or nothing."""
    if work.cleared:
        said = f"The mark {work.cleared}".rstrip(".") + "."
    elif not work.retraction:
        return ""
    elif work.status is Status.AMBIGUOUS:
        said = (
            f"The work with this id {_STATES[work.retraction]}, but the id is in doubt: it may be "
            "another work's."
        )
    else:
        said = f"This work {_STATES[work.retraction]}."
    if not (notice := work.notice):
        return said
    details = filter(None, (notice.date, notice.doi and DOI + notice.doi))
    return f"{said} Notice: {', '.join(details)}."
