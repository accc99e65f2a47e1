"""How a verdict is worded. It never stands without its interval, n and failed questions."""

from collections.abc import Iterator

from citegraph.model.corpus import Corpus
from citegraph.model.measures import Soundness, Spread, Verdict
from citegraph.text.english import counted

SOUNDNESS_NOTE = (
    "Soundness estimates the share of checklist questions that a paper would pass, less that of "
    "the average paper, whoever rated it. Most questions ask what was reported, not whether the "
    "findings are true."
)
VERDICT_WORDS = {
    Verdict.WEAK: "weak on the checklist",
    Verdict.TYPICAL: "typical on the checklist",
    Verdict.SOUND: "sound on the checklist",
    Verdict.INCONCLUSIVE: "inconclusive",
}

_FAILED_NAMED = 3


def spell_verdict(soundness: Soundness | None, most_failed: int = _FAILED_NAMED) -> str:
    """A verdict with all that it rests on, or an empty text where soundness is unknown.

    For example "weak on the checklist: -0.21 (-0.33 to -0.08), n=45; fails a, b, c and 28 more".
    """
    if soundness is None or soundness.score is None:
        return ""
    failed = spell_failed(soundness, most_failed)
    text = f"{verdict_words(soundness)}: {spell_soundness(soundness)}"
    return f"{text}; fails {failed}" if failed else text


def verdict_words(soundness: Soundness | None) -> str:
    """The verdict alone, for a table whose other columns hold what it rests on."""
    if soundness is None or soundness.score is None:
        return ""
    if soundness.verdict:
        return VERDICT_WORDS[soundness.verdict]
    side = "below the line" if soundness.weak else "above the line" if soundness.sound else ""
    return f"{side}, untested" if side else "untested"


def spell_soundness(soundness: Soundness | None) -> str:
    """The score, its 95% interval and the number of answers: "-0.21 (-0.33 to -0.08), n=45"."""
    if soundness is None or soundness.score is None:
        return ""
    interval = f" ({soundness.low:+z.2f} to {soundness.high:+z.2f})" if soundness.verdict else ""
    text = f"{soundness.score:+z.2f}{interval}, n={soundness.compared}"
    if soundness.disputed:
        return f"{text}, ratings disagree on {soundness.disputed} of {soundness.rated_twice}"
    return text


def why_no_verdict(soundness: Soundness) -> str:
    if soundness.unread and not soundness.ratings:
        return f"{counted(soundness.unread, 'answer')} could not be read"
    return f"{counted(soundness.compared, 'answer')} can be compared with other papers"


def spell_failed(soundness: Soundness | None, most: int = _FAILED_NAMED) -> str:
    """The failed questions that other papers pass most often, and how many more there are."""
    if soundness is None:
        return ""
    more = len(soundness.failed) - most
    return ", ".join(soundness.failed[:most]) + (f" and {more} more" if more > 0 else "")


def define_verdict(corpus: Corpus, verdict: Verdict) -> str:
    """What weak or sound means under the build's settings."""
    settings = corpus.provenance.settings.measures
    if verdict is Verdict.WEAK:
        line, side = f"below {settings.weak_below:g}", "below"
    else:
        line, side = f"above {settings.sound_above:+g}", "above"
    if predates_verdicts(corpus):
        return f"{verdict.capitalize()}: soundness {line}."
    return (
        f"{VERDICT_WORDS[verdict].capitalize()}: at least {settings.confidence * 100:g}% probable "
        f"that soundness is {line}, and its 95% interval lies {side} 0."
    )


def spread_notes(corpus: Corpus) -> Iterator[str]:
    """What a reader must know of all the build's verdicts."""
    if predates_verdicts(corpus):
        yield (
            "This build is from an earlier citegraph, which did not test scores against chance. "
            "Run `citegraph build` again for verdicts and intervals."
        )
    elif corpus.spread.beyond_chance is False:
        yield (
            f"The checklists of the {counted(corpus.spread.papers, 'assessed paper')} show no "
            "real spread: they differ no more than chance would make them. So none is called "
            "weak or sound."
        )
    yield from unlinked_notes(corpus.spread)


def unlinked_notes(spread: Spread) -> Iterator[str]:
    """What is assumed where no paper shows how two raters, or two checklists, differ."""
    sets = len({rater.linked_set for rater in spread.raters})
    if sets > 1:
        whom = f"The {sets} raters"
        if sets < len(spread.raters):
            whom = f"The raters fall into {sets} groups that"
        gap = f"{whom} rated no paper in common"
    elif spread.checklists and spread.checklists > 1:
        gap = f"The papers fall into {spread.checklists} groups that share no question"
    else:
        return
    yield f"{gap}, so their papers are assumed to be alike on average, and intervals are wider."


def predates_verdicts(corpus: Corpus) -> bool:
    """Whether the build has scores, but was stored before they had intervals."""
    return not corpus.spread.papers and any(
        own.score is not None for own in corpus.soundness.values()
    )
