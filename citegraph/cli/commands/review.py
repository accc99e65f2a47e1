import getpass
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from citegraph import api
from citegraph.api import DoubtfulPair, FlagReview, PairReview, UnsortedFlag
from citegraph.cli.options import config_option, format_option, out_option
from citegraph.cli.terminal import emit, say, say_next
from citegraph.errors import UsageError
from citegraph.settings.loading import load_settings
from citegraph.text.english import counted

_ANSWERS = {
    **dict.fromkeys(("s", "same"), "same"),
    **dict.fromkeys(("d", "different"), "different"),
    **dict.fromkeys(("k", "skip", ""), "skip"),
    **dict.fromkeys(("q", "quit"), "quit"),
}


@click.command("review")
@click.option("-n", "limit", type=click.IntRange(min=1), help="Take only the first N.")
@click.option("--flags", "of_flags", is_flag=True, help="Take the unsorted red flags instead.")
@click.option("--answers", is_flag=True, help="List the answers on which reviewers disagree.")
@click.option("--rows", is_flag=True, help="List the tables' rows that joined nothing.")
@click.option("--list", "only_list", is_flag=True, help="List them; ask nothing.")
@click.option("--by", metavar="NAME", help="Who decides [your login name].")
@click.option(
    "--overrides",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Where answers go [overrides.yaml].",
)
@out_option
@config_option
@format_option
def review_command(
    limit: int | None,
    of_flags: bool,
    answers: bool,
    rows: bool,
    only_list: bool,
    by: str | None,
    config: Path | None,
    output_format: str,
    **flags: Path | None,
) -> None:
    """Decide doubtful matches and flags, and list open disagreements.

    Each answer goes to the overrides file at once, and counts from the next build.
    """
    if of_flags + answers + rows > 1:
        raise UsageError("choose one of --flags, --answers and --rows.")
    settings = load_settings(config, **flags)
    build = api.load(settings.out)
    asks = not only_list and sys.stdin.isatty() and sys.stdout.isatty()
    decider = (by or _login_name()) if asks else None
    if answers or rows:
        table = (build.disagreements if answers else build.unjoined_rows)(limit)
        emit(table.worded if output_format == "table" else table, output_format)
        if not table:
            say_next("`citegraph review` gives the doubtful matches.")
    elif output_format != "table":
        review = build.review_flags if of_flags else build.review
        emit(review(settings.overrides).rows(limit), output_format)
    elif of_flags:
        _review_flags(build.review_flags(settings.overrides), limit, decider)
    else:
        _review_pairs(build.review(settings.overrides), limit, decider)
        if disagreements := build.disagreements(limit):
            say()
            emit(disagreements.worded, "table")
        if unsorted := len(build.review_flags(settings.overrides).flags):
            say(f"`citegraph review --flags` offers {counted(unsorted, 'unsorted red flag')}.")


def _review_pairs(review: PairReview, limit: int | None, by: str | None) -> None:
    """With nobody to decide, this only lists. So does `_review_flags`."""
    if not review.pairs:
        say("Nothing to review among the references.")
        say_next("`citegraph report` writes the results up.")
    elif by is None:
        for pair in review.pairs[:limit]:
            _present(pair, len(review.pairs))
        say(f"To decide, run `citegraph review` on a terminal, or edit {review.overrides}.")
    else:
        _interview(review, review.pairs[:limit], by)


def _review_flags(review: FlagReview, limit: int | None, by: str | None) -> None:
    flags, saved = review.flags[:limit], 0
    for number, flag in enumerate(flags, 1):
        say(f"{number}/{len(review.flags)} {flag.flag or '(no label)'}")
        if flag.detail:
            say(f"    {flag.detail}")
        say(f"    flag {flag.position} of {flag.file}; {flag.paper}")
        say(f"    Best guess: {flag.guess} (confidence {flag.confidence:.2f})")
        answer = "skip" if by is None else _ask_theme(review, flag, by)
        say()
        if answer == "quit":
            break
        saved += answer == "saved"
    if not flags:
        say("Nothing to review among the red flags.")
        say_next("`citegraph themes` gives the share of papers with each theme.")
    elif by is None:
        say(f"To decide, run `citegraph review --flags` on a terminal, or edit {review.overrides}.")
    _say_saved(saved, review.overrides)


def _ask_theme(review: FlagReview, flag: UnsortedFlag, by: str) -> str:
    """Ask until the answer is "saved", or is "skip" or "quit"."""
    while True:
        typed = _typed("[y]es, another theme's id, [l]ist the themes, s[k]ip or [q]uit? ")
        if _ANSWERS.get(typed) in ("skip", "quit"):
            return _ANSWERS[typed]
        if typed in ("l", "list", "?"):
            for theme, meaning in review.themes.items():
                say(f"  {theme}: {meaning}")
            continue
        try:
            review.decide(flag, flag.guess if typed in ("y", "yes") else typed, by=by)
        except UsageError as error:
            say(str(error).splitlines()[0])
        else:
            return "saved"


def _interview(review: PairReview, pairs: Sequence[DoubtfulPair], by: str) -> None:
    saved = 0
    for pair in pairs:
        _present(pair, len(pairs))
        answer = _ask()
        say()
        if answer == "quit":
            break
        if answer != "skip":
            review.decide(pair, same=answer == "same", by=by)
            saved += 1
    _say_saved(saved, review.overrides)


def _say_saved(saved: int, overrides: Path) -> None:
    if saved:
        say(f"Saved {counted(saved, 'decision')} to {overrides}. Build again to apply them.")


def _typed(question: str) -> str:
    try:
        return input(question).strip().lower()
    except EOFError:
        return "quit"


def _ask() -> str:
    while True:
        typed = _typed("[s]ame, [d]ifferent, s[k]ip or [q]uit? ")
        if typed in _ANSWERS:
            return _ANSWERS[typed]


def _present(pair: DoubtfulPair, total: int) -> None:
    state = "now one work" if pair.first.work == pair.second.work else "now two works"
    say(f"{pair.number}/{total} {pair.kind.replace('-', ' ')} ({state}, score {pair.score:.2f})")
    say(f"    {pair.reason}")
    for letter, side in (("A", pair.first), ("B", pair.second)):
        written = side.written
        authors = "; ".join(written.authors[:3]) + (" et al." if len(written.authors) > 3 else "")
        facts = (authors, written.year, written.venue, written.arxiv_id, written.doi)
        say(f"  {letter} {written.title or '(no title)'}")
        if any(facts):
            say("    " + ", ".join(str(fact) for fact in facts if fact))
        if not side.file:
            say(f"    a registry's entry; {side.work}")
            continue
        where = "the paper of" if side.position is None else f"reference {side.position} of"
        say(f"    {where} {side.file}; {side.work}, cited by {side.cited_by}")
    say()


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return ""
