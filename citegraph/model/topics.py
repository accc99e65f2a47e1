"""Subjects, and the works that are about them."""

from citegraph.model.base import Decision, Record


class Topic(Record, frozen=True):
    id: str
    label: str
    definition: str = ""
    parent: str = ""


class TopicLabel(Record, frozen=True):
    topic: str
    reason: str = ""


class WorkTopics(Record, frozen=True):
    """A work's topics with their ancestors, the best first.

    After an override, `decision` is set and `original` holds the labels that it replaced.
    """

    labels: tuple[TopicLabel, ...] = ()
    original: tuple[TopicLabel, ...] = ()
    decision: Decision | None = None

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(label.topic for label in self.labels)


class TopicAssignment(Record, frozen=True):
    """`by_work` has an entry for every work."""

    topics: dict[str, Topic]
    by_work: dict[str, WorkTopics]
