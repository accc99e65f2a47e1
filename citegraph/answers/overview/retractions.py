"""How many works were checked for a retraction, so that "none found" is not "none checked"."""

from collections.abc import Iterable
from typing import NamedTuple

from citegraph.answers.wording import spell_days
from citegraph.model.identity import Work
from citegraph.text.english import counted


class RetractionCount(NamedTuple):
    """Of all `works`, some were `checked`, between two days. A catalogue can show a withdrawal
    with no check, so the `retracted` need not be among them."""

    works: int
    retracted: int
    checked: int
    first_day: str | None
    last_day: str | None

    @property
    def sentence(self) -> str:
        """What was found and what was checked, for every place that counts retractions."""
        verb = "is" if self.retracted == 1 else "are"
        found = f"{counted(self.retracted, 'work')} {verb} marked as retracted or withdrawn"
        if not (self.first_day and self.last_day):
            unchecked = "No check for retractions is on record"
            return f"{unchecked}, but {found}." if self.retracted else f"{unchecked}."
        return (
            f"{self.checked:,} of {counted(self.works, 'work')} "
            f"{'was' if self.checked == 1 else 'were'} checked for retractions "
            f"{spell_days(self.first_day, self.last_day)}, and "
            f"{found if self.retracted else 'none was found'}."
        )


def count_retractions(works: Iterable[Work]) -> RetractionCount:
    works = list(works)
    days = [work.retraction_checked for work in works if work.retraction_checked]
    retracted = sum(bool(work.retraction) for work in works)
    return RetractionCount(
        len(works), retracted, len(days), min(days, default=None), max(days, default=None)
    )
