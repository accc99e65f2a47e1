"""The options that choose and rank works, shared by every command that lists them."""

import functools
from collections.abc import Callable
from typing import Any

import click

from citegraph.answers.choosing.filters import EVERYTHING, FILTERS, Filter, Reach, WorkFilter
from citegraph.answers.choosing.names import known_name
from citegraph.cli.options import Command
from citegraph.errors import UsageError
from citegraph.model.measures import Measure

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
    return _with_filter(command, Reach.WORK)


def paper_options(command: Command) -> Command:
    """Give a command the filters that describe a paper itself, as the argument `work_filter`."""
    return _with_filter(command, Reach.PAPER)


def group_options(command: Command) -> Command:
    """Give a command the filters that choose a group of papers, as the argument `work_filter`."""
    return _with_filter(command, Reach.CITATIONS)


def _with_filter(command: Command, reach: Reach) -> Command:
    own = [each for each in FILTERS.values() if each.help and each.reach <= reach]
    of_citers = [each for each in FILTERS.values() if each.citer_help and reach is Reach.WORK]

    @functools.wraps(command)
    def with_filter(*arguments: Any, **given: Any) -> Any:
        def take(filters: list[Filter], prefix: str) -> dict[str, Any]:
            values = {each.name: given.pop(prefix + each.name) for each in filters}
            return {name: value for name, value in values.items() if value not in (None, ())}

        try:
            citers = WorkFilter(**take(of_citers, "citer_"))
            work_filter = WorkFilter(
                **take(own, ""), citers=None if citers == EVERYTHING else citers
            )
        except UsageError as error:
            raise click.UsageError(str(error)) from error
        return command(*arguments, work_filter=work_filter, **given)

    options = [
        *(_option(each, "", each.help) for each in own),
        *(_option(each, "citer_", each.citer_help) for each in of_citers),
    ]
    decorated: Command = with_filter
    for option in reversed(options):
        decorated = option(decorated)
    return decorated


def _option(each: Filter, prefix: str, text: str) -> Callable[[Command], Command]:
    """An option that may be repeated. A `not` stays in front, as in `--not-citer-topic`."""
    name = prefix + each.name
    flag = name.replace(f"{prefix}not_", f"not_{prefix}").replace("_", "-")
    if each.type is bool:
        return click.option(f"--{flag}/--un{flag}", name, default=None, help=text)
    kind = click.IntRange(min=0) if each.type is int else None
    return click.option(
        f"--{flag}", name, type=kind, metavar=each.metavar, multiple=True, help=text
    )
