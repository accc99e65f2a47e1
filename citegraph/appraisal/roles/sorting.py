"""Sort the notes of references into roles, learning from built-in examples and a user's own."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from citegraph.appraisal.sorter import LabelledText, Sorter, Text, TrainingSet, says_something
from citegraph.model.appraisal import BACKGROUND, ROLES, ReferenceRole, RolesByScan
from citegraph.model.base import Record
from citegraph.model.scans import Scan
from citegraph.settings.yamlfile import YamlFile, parse_yaml, read_yaml
from citegraph.text.english import did_you_mean

# --------------------------------------------------------------------------------------------------
# Tell the parts of a note that speak of the citing paper from those that describe the cited work.
#
# A note leaves out its subject, which is the cited work. So "Extends DPO to code" is that work's
# own act, while "extended here" and "the authors extend it" are acts of the citing paper.

_CITING_PAPER = (
    *(f"this {noun}" for noun in ("paper", "work", "study", "survey", "article", "trial")),
    *(f"the {noun}" for noun in ("paper", "study", "authors", "present", "proposed", "new")),
    *("the current", "the citing", "here", "we", "our"),
)
"""The ways in which a note names the citing paper."""

# A reason is given long before this; the limit bounds the cost of a runaway field.
_MAX_CHARACTERS = 1000
_CLAUSE_END = re.compile(r"[;:—–(]|\.(?<!\bal\.)(?<!\.[ge]\.)(?<!vs\.) | --? ")
# Acts that are denied, or that are those of the field at large.
_NOBODYS_ACT = re.compile(
    r"\b(?:(?:not|never|\w+n['’]t|widely|commonly|often|frequently)[ -](?:directly )?"
    r"(?:use|adopt|appl|evaluat|test|compar|extend|buil)\w*(?: against)?"
    r"|used (?:by many|by other|in (?:prior|industry|practice|the literature)))"
)
_NAMES_CITING_PAPER = re.compile(rf"\b(?:{'|'.join(_CITING_PAPER)})\b")
# These tie the cited work to the citing paper even where that paper goes unnamed.
_TIE = re.compile(
    rf"{_NAMES_CITING_PAPER.pattern}|\b(?:(?:used|included|serves|serving|adopted|employed) as\b"
    r"|as (?:an?|the|one) (?:\w+ )?baseline|(?:used|adopted|employed|applied) (?:in|for|to)\b"
    r"|in (?:the|all) (?:\w+ )?(?:experiments?|evaluation|analysis|study)|for the experiments"
    r"|one of the|in (?:section|table) \d|compared (?:against|with|to)\W*$|which \w+ \w+s\b)"
)
# Words in -s that are no verbs, and verbs that say what the cited work is to the citing paper.
_NOT_ITS_ACT = (
    r"(?:its|\w*(?:ss|us|is|ics)|serves|acts|forms|provides|supplies|inspires|underlies|underpins"
    r"|results|findings|experiments|baselines|authors|models|methods|datasets|tasks|prompts)\b"
)
# A verb in the third person. In "builds on their probe" the cited work is its object instead.
_ITS_ACT = (
    rf"(?:\w+ly )?(?!{_NOT_ITS_ACT})[a-z]+s (?!(?:are|were|is|was|used|from|of|for|followed"
    r"|(?:\w*on |with |against |to \w+ )?(?:its?|their|this(?! paper)))\b)"
)
_OPENING = re.compile(rf"\W*(?:{_ITS_ACT}|(?:showed|found|introduced|demonstrated|argued) )")
_FINDING = re.compile(r"\b(?:(?:show|find|demonstrat|argu|reveal|studi)(?:ing|e?s)) (?:that|how)\b")
_RELATIVE = re.compile(rf" (?:that|which) {_ITS_ACT}| in which (?!the )")
# Where a description turns to the citing paper, as in "Proposes a filter, which we use".
_TURN = re.compile(r",|\b(?:(?:against |on |with )?which|that|whose|(?<!the )[a-z]+ed)\b")
# The citing paper or its results as the one who acts, and not as in "relevant to this paper".
_ACTOR = (
    rf"(?<!\bto )(?<!\bfor )(?<!motivates )(?<!motivating )(?:{_NAMES_CITING_PAPER.pattern}"
    r"|\bth(?:e|is|ese) (?:re)?(?:results|findings|experiments|analysis|replication)\b)"
)
# The cited work as what is acted on: "contradicts their claim", "criticised for its small sample".
_OBJECT = (
    r"(?<!and )\b(?:its|theirs?)\b"
    r"|(?:^\W*|\b(?:is|are|was|were) )(?:\w+ly )?\w+ed(?: (?:for|by|in|as)\b|\W*$)"
)
_PART_END = re.compile(rf",|  |\b(?:which|that|whose) (?={_ACTOR})")
_PARTIES = re.compile(f"{_ACTOR}|{_OBJECT}")
# A claim can as well be supported, and "challenges" is mostly a noun. The verb, which the group
# keeps, has the citing paper before it or an object after it.
_NO_ACT = re.compile(
    rf"((?:{_ACTOR})(?: \w+)?(?: \w+ly)? challenges\b"
    r"|challenges (?:its?|their|th(?:is|ese) (?!paper|work|study)))|challenges|claim\w*"
)


def _split_by_subject(note: str) -> Text:
    """The words that may tell what the citing paper does, and those that only describe."""
    citing, describing = [], []
    plain = " ".join(note[:_MAX_CHARACTERS].lower().split())
    for clause in _CLAUSE_END.split(_NOBODYS_ACT.sub("", plain)):
        start, end = _description(clause)
        citing += [clause[:start], clause[end:]]
        describing.append(clause[start:end])
    return " ".join(citing), " ".join(describing)


def _stated_acts(citing: str) -> str:
    """Of the first text of `_split_by_subject`, the parts that name who acts or is acted on.

    The rest may be a bare subject, such as "Dataset of false claims".
    """
    parts = _PART_END.split(_NO_ACT.sub(lambda found: found[1] or "_", citing))
    return " ".join(part for part in parts if _PARTIES.search(part))


def _description(clause: str) -> tuple[int, int]:
    """Where the part that describes the cited work starts and ends."""
    finding = _FINDING.search(clause)
    opening = _OPENING.match(clause) or finding or _RELATIVE.search(clause)
    if not opening:
        return 0, 0
    # What a finding says was "used for" something is still part of the finding.
    tie = (_NAMES_CITING_PAPER if finding else _TIE).search(clause)
    if not tie:
        return opening.start(), len(clause)
    turns = [turn.start() for turn in _TURN.finditer(clause, opening.end(), tie.end())]
    return (opening.start(), turns[-1]) if turns else (0, 0)


# --------------------------------------------------------------------------------------------------
# Sort the notes of references into roles, learning from built-in examples and a user's own.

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
                self.examples.append(LabelledText(_split_by_subject(note), role))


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
        self._training = TrainingSet(
            categories=self._roles,
            catch_all=BACKGROUND,
            built_in=built_in.examples,
            own=own,
            cues=[*cues.values(), _CITING_PAPER],
            cue_weight=_CUE_WEIGHT,
            word_classes=classes,
            stem=_as_written,
        )

    @cached_property
    def _sorter(self) -> Sorter:
        """It is fitted on first use, since PDFs and tables have no note to sort."""
        return Sorter(self._training)

    def classify(self, notes: Sequence[str]) -> list[ReferenceRole]:
        background = self._roles.index(BACKGROUND)
        disputes = self._roles.index(_DISPUTES)
        texts = [_split_by_subject(note) for note in notes]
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
        for batch in self._sorter.score([(_stated_acts(citing), "") for citing, _ in texts]):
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
