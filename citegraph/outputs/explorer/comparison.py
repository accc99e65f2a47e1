"""What the page needs to compare any group of papers with the rest, as `compare` does."""

from typing import Any

from citegraph.answers.findings.categories import answers_by_question
from citegraph.answers.findings.comparison import STRATA, UNLIKE_SHARE
from citegraph.answers.findings.theme_stats import countable_themes
from citegraph.answers.statistics import FALSE_DISCOVERY_RATE, Q_NOTE
from citegraph.answers.wording import FLAG_CAVEAT
from citegraph.outputs.explorer.selection import WorkSelection

_LETTERS = {True: "y", False: "n", None: "-"}


def comparison_data(selection: WorkSelection) -> dict[str, Any]:
    """Each list, and each question's string of answers, has an entry for each of the `papers`."""
    corpus = selection.corpus
    papers = sorted(key for key in corpus.papers if key in selection.number)
    return {
        "papers": selection.numbers(papers),
        "scores": [corpus.soundness[key].score for key in papers],
        "strata": {name: [of(corpus, key) for key in papers] for name, of in STRATA.items()},
        "themes": [theme.id for theme in countable_themes(corpus)],
        "questions": [
            (question, "".join([_LETTERS[passed.get(key)] for key in papers]))
            for question, passed in answers_by_question(corpus, papers).items()
        ],
        "discovery_rate": FALSE_DISCOVERY_RATE,
        "unlike_share": UNLIKE_SHARE,
        "q_note": Q_NOTE,
        "flag_caveat": FLAG_CAVEAT,
    }
