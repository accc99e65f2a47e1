"""Tell the parts of a note that speak of the citing paper from those that describe the cited work.

A note leaves out its subject, which is the cited work. So "Extends DPO to code" is that work's own
act, while "extended here" and "the authors extend it" are acts of the citing paper.
"""

import re

from citegraph.appraisal.sorter import Text

CITING_PAPER = (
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
_NAMES_CITING_PAPER = re.compile(rf"\b(?:{'|'.join(CITING_PAPER)})\b")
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


def split_by_subject(note: str) -> Text:
    """The words that may tell what the citing paper does, and those that only describe."""
    citing, describing = [], []
    plain = " ".join(note[:_MAX_CHARACTERS].lower().split())
    for clause in _CLAUSE_END.split(_NOBODYS_ACT.sub("", plain)):
        start, end = _description(clause)
        citing += [clause[:start], clause[end:]]
        describing.append(clause[start:end])
    return " ".join(citing), " ".join(describing)


def stated_acts(citing: str) -> str:
    """Of the first text of `split_by_subject`, the parts that name who acts or is acted on.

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
