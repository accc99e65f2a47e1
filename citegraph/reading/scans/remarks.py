"""Words that stand where an entry belongs and are none: denials, pointers, counts, templates."""

import re
from functools import lru_cache

from citegraph.reading.scans.values import keyword, snake_case

_FAULTS = (
    r"(?:(?:red[ _-])?flags?|concerns?|issues?|problems?|weakness(?:es)?|flaws?|warning signs?"
    r"|shortcomings?)"
)
_SORT_OF = (
    r"(?:(?:major|minor|significant|serious|obvious|notable|noteworthy|critical|clear|apparent"
    r"|substantial|substantive|specific|particular|real|other|further|additional|important|glaring"
    r"|methodological|statistical|ethical|relevant|known|such|any|or|and),? )*"
)
_FOUND = (
    r"(?:found|find|identif(?:y|ied)|noted?|detect(?:ed)?|listed|observed?|seen?|raised?|flagged"
    r"|apparent|evident|present|spotted|extracted|cited|stands? out|exists?)"
)
_LINKING = r"(?: (?:is|are|was|were|has|have|been|could|can|be))*"
_WHERE = (
    r"(?: (?:here|so far|at all|of note|to report|to flag|(?:in|with|for|during|on) [\w' -]+))?"
)
_WHO = r"(?:(?:overall,? )?(?:i|we|there|it|(?:the|this|our) \w+)(?: \w+){1,2} |found )?"
# What is a fault wherever it is found, so that finding none is good news.
_VICES = (
    r"(?:(?:data|benchmark|test set) )?(?:conflicts? of interest|contamination|leakage|p-hacking"
    r"|cherry[- ]picking|overclaiming|misconduct|plagiarism|fabrication|fraud)"
)
# "No error bars" is a flag. Only a word for faults or entries in general makes a denial.
_DENIAL = re.compile(
    rf"{_WHO}(?:(?:no|zero|0|not(?: \w+)? any|not an?) {_SORT_OF}(?:{_FAULTS}|cited \w+|claims)"
    rf"(?: or {_SORT_OF}{_FAULTS})?|none|nothing)(?: (?:major|significant|notable|concerning))?"
    rf"(?:{_LINKING} {_FOUND})?{_WHERE}|not {_FOUND}|absent|{_FAULTS}: (?:none|0)"
    rf"|n/a|no {_SORT_OF}(?:(?:signs?|evidence) of {_VICES}(?:{_LINKING} {_FOUND})?"
    rf"|{_VICES}{_LINKING} {_FOUND})"
)
_NO_REFERENCES = re.compile(
    rf"{_WHO}no {_SORT_OF}(?:references?|citations?|papers|works|bibliography)"
    rf"(?: list| section)?(?:{_LINKING} (?:{_FOUND}|provided|available|given))?{_WHERE}"
)
_CLAUSE_END = re.compile(r"[.;!](?: |$)| [-–—] |—| \(|(?<=^none)[,:]")
_EXCEPTION = re.compile(r"\b(?:but|however|except|(?:al)?though|apart|aside|beyond|besides|than)\b")
_NO_SIGN = re.compile(
    r"no (?:\w+ )?(?:signs?|evidence|indications?|hint|risk) (?:of|that)\b"
    r"|no [\w -]{1,60} (?:detected|found|identified|observed|suspected|apparent|evident)\b"
)
_MORE = r"(?:more|others?|further|additional|remaining)"
_NO_ENTRY = re.compile(
    r"\W*(?:"
    r"etc|none (?:provided|available|given)"
    r"|same as above|ibid|truncated|omitted|todo|string|various|multiple|too many to list"
    rf"|(?:and |plus )?(?:[0-9]+|many|several) {_MORE}(?: (?:references|papers|works|flags))?"
    rf"|and {_MORE}|(?:about |approximately |over )?[0-9]+\+? (?:references|citations|papers|flags)"
    r"(?: (?:cited|in total|total))?"
    r"|(?:see|refer to) (?:the )?(?:full |original )?(?:paper|pdf|above|below|appendix"
    r"|bibliography|references?|checklist)(?:'s)?(?: (?:list|section|bibliography|for .*))?"
    rf"|(?:{_MORE} )?(?:references|citations|list)(?: \w+)? "
    r"(?:omitted|truncated|unavailable|not (?:extracted|available|provided|included|listed))\b.*"
    r"|(?:not|could not be|unable to|could not) (?:extract|assess|evaluat|check|determin|pars)"
    r"(?:e|ed)?(?: (?:the|from|due|because|references|citations)\b.*)?"
    r"|(?:(?:cited )?paper |full )?title(?: of (?:the )?(?:cited )?(?:paper|work)| here)?"
    r"|(?:ref(?:erence)?|paper|citation|flag) ?[0-9]+"
    r")\W*|<[\w ]+>|\[[0-9, -]+\]|\W+"
)
_LONGEST_REMARK = 300
_SUMMARY_WORDS = frozenset(
    """
    all average avg comment comments complete confidence count counts description grade max maximum
    mean n note notes num number overall pct percent percentage points rate ratio rating remark
    remarks score scores subtotal sum summary total totals weight
    """.split()  # noqa: SIM905
)
_SUMMARISED_WORDS = frozenset(
    """
    answered applicable assessment category checks citations cited failed flag flags found has
    items level na no of papers pass passed possible quality questions red references refs risk
    section severity yes
    """.split()  # noqa: SIM905
)


def denies_entries(written: str) -> bool:
    """Whether the text says that nothing was found, as "No major red flags were identified"."""
    if not _starts_negated(written):
        return False
    line = keyword(written[:_LONGEST_REMARK])
    first = _CLAUSE_END.split(line, maxsplit=1)[0]
    return bool(_DENIAL.fullmatch(first)) and not _EXCEPTION.search(line)


def _starts_negated(written: str) -> bool:
    """A quick test that spares most texts the patterns."""
    start = f" {written[:50].lower().lstrip('([*`')}"
    return " no" in start or any(word in start for word in (" 0", " zero", " absent", " n/a"))


def says_more(denial: str) -> bool:
    """Whether a denial goes on, so that a weakness might follow it."""
    return len(denial) > _LONGEST_REMARK or bool(_CLAUSE_END.search(keyword(denial)))


def denies_references(written: str) -> bool:
    """As a red flag, "No references" would be a finding."""
    if not _starts_negated(written):
        return False
    line = keyword(written[:_LONGEST_REMARK])
    return bool(_NO_REFERENCES.fullmatch(line) or _DENIAL.fullmatch(line))


def denies_faults(written: str) -> bool:
    """Whether the text is like "No concerns", which is good news whatever its subject."""
    return denies_entries(written) and bool(re.search(_FAULTS, written.lower()))


def may_deny(written: str) -> bool:
    """Whether the text is like "No sign of leakage", which is good or bad news by its subject."""
    return bool(_NO_SIGN.match(keyword(written[:_LONGEST_REMARK])))


def is_placeholder(written: str) -> bool:
    """Whether the text stands in for entries, as "see the bibliography" or "and 20 more" do."""
    return len(written) <= _LONGEST_REMARK and bool(_NO_ENTRY.fullmatch(written.lower()))


@lru_cache(maxsize=4096)
def is_summary_key(name: str) -> bool:
    """Whether a key sums up its neighbours, as `total`, `pass_rate` and `has_red_flags` do."""
    words = set(snake_case(name).split("_"))
    sums_up = words & _SUMMARY_WORDS or words & {"has", "severity", "level"}
    return bool(sums_up) and words <= _SUMMARY_WORDS | _SUMMARISED_WORDS
