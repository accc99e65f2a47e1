"""The options that choose and rank works, shared by every command that lists them."""

import functools
import re
from collections.abc import Callable
from typing import Any

import click

from citegraph.answers.choosing.filters import EVERYTHING, known_name
from citegraph.api import WorkFilter
from citegraph.cli.options import Command
from citegraph.model.measures import Measure

_Years = tuple[int | None, int | None]

_SUBJECT_NAMES = ("topic", "theme", "method", "community", "scan_version", "cites")
_YEARS = re.compile(r"([0-9]{4})?(\s*(?:-|–|\.\.|:|to|\+)\s*)?([0-9]{4})?")


def _years(context: click.Context, option: click.Parameter, text: str | None) -> _Years:
    if text is None:
        return None, None
    found = _YEARS.fullmatch(text.strip())
    if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
        raise click.BadParameter(f"'{text}' is not like 2024, 2022-2024, 2023- or -2021.")
    since, until = (int(year) if year else None for year in (found[1], found[3]))
    if since and until and since > until:
        raise click.BadParameter(f"'{text}' ends before it starts. Try {until}-{since}.")
    return since, until if found[2] else since


def _once(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> str | None:
    """Click would keep the last of several values, and drop the others in silence."""
    if len(set(given)) > 1:
        raise click.BadParameter("it can be given only once.")
    return given[0] if given else None


def _name_option(flag: str, text: str, metavar: str = "ID") -> Callable[[Command], Command]:
    return click.option(flag, metavar=metavar, multiple=True, callback=_once, help=text)


def _number_option(flag: str, metavar: str, text: str) -> Callable[[Command], Command]:
    return click.option(flag, type=int, metavar=metavar, multiple=True, callback=_once, help=text)


def _years_option(flag: str, text: str) -> Callable[[Command], Command]:
    return click.option(
        flag,
        metavar="YEARS",
        multiple=True,
        callback=lambda context, option, given: _years(
            context, option, _once(context, option, given)
        ),
        help=text,
    )


_SUBJECT_OPTIONS = (
    _name_option("--topic", "Only works on this topic, such as safety."),
    _name_option("--not-topic", "Leave out works on this topic, such as human-feedback."),
    _name_option("--community", "Only works in the sub-field with this number or name."),
    _years_option("--year", "Only works from 2024, 2022-2024, 2023- or -2021."),
    _name_option("--theme", "Only papers flagged with this theme or group of themes."),
    _name_option("--not-theme", "Only scanned papers that are not flagged with this theme."),
    _name_option("--method", "Only papers with this methodology tag."),
    _number_option("--scan-version", "N", "Only papers whose scan has this version."),
    _name_option("--cites", "Only papers that cite this work.", "WORK"),
)
_ROLE_OPTION = _name_option(
    "--role",
    "Count only citations in this role: uses, extends, compares, disputes or background.",
    "ROLE",
)
_MIN_CITATIONS_OPTION = click.option(
    "--min-citations",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Only works that at least N papers cite.",
)
_CITATION_OPTIONS = (
    click.option(
        "--scanned/--unscanned", default=None, help="Only works with, or without, a scan."
    ),
    _MIN_CITATIONS_OPTION,
    _name_option("--citer-topic", "Count only citations by papers on this topic."),
    _name_option("--not-citer-topic", "Count only citations by papers not on this topic."),
    _years_option("--citer-year", "Count only citations by papers from these years."),
    _name_option("--citer-theme", "Count only citations by papers flagged with this theme."),
    _name_option("--not-citer-theme", "Count only citations by papers without this theme."),
    _name_option("--citer-method", "Count only citations by papers with this methodology tag."),
    _ROLE_OPTION,
)
_measure_option = click.option(
    "--by",
    "measure",
    default=Measure.CITED_BY.value,
    metavar="MEASURE",
    callback=lambda context, option, text: Measure(known_name("measure", text, list(Measure))),
    help=f"Rank by {', '.join(Measure)} [{Measure.CITED_BY}].",
)
limit_option = click.option(
    "-n",
    "--limit",
    type=click.IntRange(min=0),
    default=20,
    metavar="N",
    callback=lambda context, option, limit: limit or None,
    help="How many rows to give; 0 gives all [20].",
)
intervals_option = click.option(
    "--intervals", is_flag=True, help="Add each rank's 95% interval, by seeded resampling."
)


def ranking_options(command: Command) -> Command:
    """Give a command every filter and `--by`, as the arguments `work_filter` and `measure`."""
    return _measure_option(filter_options(command))


def filter_options(command: Command) -> Command:
    """Give a command every filter, as the argument `work_filter`."""
    return _with_filter(command, (*_SUBJECT_OPTIONS, *_CITATION_OPTIONS))


def paper_options(command: Command) -> Command:
    """Give a command the filters that describe a paper itself, as the argument `work_filter`."""
    return _with_filter(command, _SUBJECT_OPTIONS)


def group_options(command: Command) -> Command:
    """Give a command the filters that choose a group of papers, as the argument `work_filter`."""
    return _with_filter(command, (*_SUBJECT_OPTIONS, _MIN_CITATIONS_OPTION, _ROLE_OPTION))


def _with_filter(command: Command, options: tuple[Callable[[Command], Command], ...]) -> Command:
    @functools.wraps(command)
    def with_filter(*arguments: Any, **given: Any) -> Any:
        citers = WorkFilter(**_take_subject(given, "citer_"))
        work_filter = WorkFilter(
            **_take_subject(given, ""),
            scanned=given.pop("scanned", None),
            min_citations=given.pop("min_citations", 0),
            citers=None if citers == EVERYTHING else citers,
            role=given.pop("role", None),
        )
        return command(*arguments, work_filter=work_filter, **given)

    decorated: Command = with_filter
    for option in reversed(options):
        decorated = option(decorated)
    return decorated


def _take_subject(given: dict[str, Any], prefix: str) -> dict[str, Any]:
    since, until = given.pop(f"{prefix}year", (None, None))
    names = {name: given.pop(prefix + name, None) for name in _SUBJECT_NAMES}
    names |= {f"not_{name}": given.pop(f"not_{prefix}{name}", None) for name in ("topic", "theme")}
    return {"since": since, "until": until, **names}
