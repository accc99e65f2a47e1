"""Sort the notes of references into roles, learning from built-in examples and a user's own."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from citegraph.appraisal.roles.clauses import CITING_PAPER, split_by_subject, stated_acts
from citegraph.appraisal.sorter import LabelledText, Sorter, Text, TrainingSet, says_something
from citegraph.model.appraisal import BACKGROUND, ROLES, ReferenceRole, RolesByScan
from citegraph.model.base import Record
from citegraph.model.scans import Scan
from citegraph.settings.yamlfile import YamlFile, parse_yaml, read_yaml
from citegraph.text.english import did_you_mean

FORMAT_VERSION = 1

_DATA = files(__package__) / "data"
# A note for which no other role reaches this score is background.
_LEAST_SCORE = 0.3
_DISPUTES = "disputes"
# A dispute is a charge, so it must lead every other role by this much.
_LEAD_OF_A_DISPUTE = 0.5
# A role hangs on a word or two, and most of a note is about its subject matter.
_CUE_WEIGHT = 3.0
_PLACEHOLDERS = ("n/a", "na", "none", "null", "unknown", "not specified", "not stated", "tbd")


class _RoleEntry(Record, frozen=True):
    cues: tuple[str, ...] = ()
    examples: tuple[str | dict[str, str], ...] = ()


class _RoleFileContents(Record, frozen=True):
    format_version: Annotated[int, msgspec.Meta(ge=1, le=FORMAT_VERSION)] = FORMAT_VERSION
    roles: dict[str, _RoleEntry] = msgspec.field(default_factory=dict)


class _RoleFile:
    """Raises `SettingsError`, naming the line, if the file has a mistake."""

    def __init__(self, file: YamlFile) -> None:
        self.cues: dict[str, list[str]] = {role: [] for role in ROLES}
        self.examples: list[LabelledText] = []
        for role, entry in file.convert(_RoleFileContents).roles.items():
            if role not in ROLES:
                advice = did_you_mean(role, ROLES) or f" The roles are {', '.join(ROLES)}."
                file.fail(f"there is no such role.{advice}", "roles", role)
            cues = (cue for line in entry.cues for cue in line.split(","))
            self.cues[role] += filter(says_something, cues)
            for number, written in enumerate(entry.examples, 1):
                note = _as_note(written)
                if not says_something(note):
                    file.fail(f"example {number} has no words.", "roles", role, "examples")
                self.examples.append(LabelledText(split_by_subject(note), role))


def _as_note(written: str | dict[str, str]) -> str:
    """YAML reads a note with a colon in it as a mapping."""
    if isinstance(written, str):
        return written
    return written.get("relevance") or " ".join(map(": ".join, written.items()))


def _as_written(word: str) -> str:
    """Endings and small words are kept, since "used by" and "uses" differ in who acts."""
    return "" if word in ("a", "an", "s") else word


_is_telling = lru_cache(maxsize=10_000)(says_something)


class RoleSorter:
    def __init__(self, own_file: Path | None = None) -> None:
        text = (_DATA / "roles.yaml").read_text(encoding="utf-8")
        built_in = _RoleFile(parse_yaml(text, Path("roles.yaml")))
        cues, own = built_in.cues, []
        if own_file:
            added = _RoleFile(read_yaml(own_file))
            cues = {role: cues[role] + added.cues[role] for role in ROLES}
            # A cue gets its weight from examples that hold it, so each is also made an example.
            own = [LabelledText((cue, ""), role) for role in ROLES for cue in added.cues[role]]
            own += added.examples
        self._own_disputes = [e.text[0].lower().strip() for e in own if e.category == _DISPUTES]
        classes = (_DATA / "word-classes.txt").read_text(encoding="utf-8")
        self._roles = list(ROLES)
        training = TrainingSet(
            categories=self._roles,
            catch_all=BACKGROUND,
            built_in=built_in.examples,
            own=own,
            cues=[*cues.values(), CITING_PAPER],
            cue_weight=_CUE_WEIGHT,
            word_classes=classes,
            stem=_as_written,
        )
        self._sorter = Sorter(training)

    def classify(self, notes: Sequence[str]) -> list[ReferenceRole]:
        background = self._roles.index(BACKGROUND)
        disputes = self._roles.index(_DISPUTES)
        texts = [split_by_subject(note) for note in notes]
        found: list[ReferenceRole] = []
        for batch in self._sorter.score(texts):
            scores = batch.scores.copy()
            scores[:, background] = np.maximum(scores[:, background], _LEAST_SCORE)
            charged = np.flatnonzero(scores.argmax(axis=1) == disputes)
            sure = self._are_sure_disputes([texts[len(found) + row] for row in charged])
            scores[charged[~sure], disputes] = -np.inf
            best = scores.argmax(axis=1)
            found += (
                ReferenceRole(self._roles[role], tuple(filter(_is_telling, words)))
                for role, words in zip(best.tolist(), batch.deciding_words(best), strict=True)
            )
        return found

    def _are_sure_disputes(self, texts: Sequence[Text]) -> NDArray[np.bool_]:
        """Whether each is still a clear dispute by its stated acts alone, or by a user's words."""
        disputes = self._roles.index(_DISPUTES)
        leads: list[float] = []
        for batch in self._sorter.score([(stated_acts(citing), "") for citing, _ in texts]):
            others = np.delete(batch.scores, disputes, axis=1).max(axis=1)
            leads += (batch.scores[:, disputes] - others).tolist()
        return np.array(
            [
                lead >= _LEAD_OF_A_DISPUTE
                or any(own in citing for own in self._own_disputes if own)
                for lead, (citing, _) in zip(leads, texts, strict=True)
            ],
            dtype=bool,
        )


def _is_note(text: str) -> bool:
    return text.strip(" .").lower() not in _PLACEHOLDERS and says_something(text)


def give_roles(scans: Mapping[str, Scan], sorter: RoleSorter) -> RolesByScan:
    """Read each note by itself, so that no other scan can change its role."""
    written = {reference.relevance for scan in scans.values() for reference in scan.references}
    notes = sorted(filter(_is_note, written))
    by_note = dict(zip(notes, sorter.classify(notes), strict=True))
    unknown = ReferenceRole()
    return {
        key: tuple(by_note.get(cited.relevance, unknown) for cited in scan.references)
        for key, scan in scans.items()
    }
