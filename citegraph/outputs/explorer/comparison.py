"""What the page needs to compare any group of papers with the rest, as `compare` does."""

from typing import Any

from citegraph.answers.findings.categories import answers_by_question
from citegraph.answers.findings.causes import CAUSES, group_scores, soundness_scales
from citegraph.answers.findings.comparison import LEFT_OUT_NOTES
from citegraph.answers.findings.themes import countable_themes
from citegraph.answers.statistics import FALSE_DISCOVERY_RATE, Q_NOTE
from citegraph.answers.wording import FLAG_CAVEAT
from citegraph.model.scans import PARTIAL, Credit
from citegraph.outputs.explorer.selection import WorkSelection

_HALVES: dict[Credit | None, str] = {True: "2", PARTIAL: "1", False: "0", None: "-"}


def comparison_data(selection: WorkSelection) -> dict[str, Any]:
    """Each list, and each question's string of answers, has an entry for each of the `papers`."""
    corpus = selection.corpus
    papers = sorted(key for key in corpus.papers if key in selection.number)
    scores = group_scores(corpus, corpus.papers)
    scales = soundness_scales(corpus, scores)
    raters = {rater.name: place for place, rater in enumerate(corpus.spread.raters)}
    return {
        "papers": selection.numbers(papers),
        "scores": [scores.get(key) for key in papers],
        "scales": [scales.get(key) for key in papers],
        "raters": [raters.get(corpus.outline(key).rater) for key in papers],
        "rater_errors": [rater.error for rater in corpus.spread.raters],
        "causes": {name: [of(corpus, key) for key in papers] for name, of in CAUSES.items()},
        "themes": [(theme.id, theme.questions) for theme in countable_themes(corpus)],
        "questions": [
            (question, "".join([_HALVES[passed.get(key)] for key in papers]))
            for question, passed in answers_by_question(corpus, papers).items()
        ],
        "discovery_rate": FALSE_DISCOVERY_RATE,
        "left_out_notes": LEFT_OUT_NOTES,
        "q_note": Q_NOTE,
        "flag_caveat": FLAG_CAVEAT,
    }
