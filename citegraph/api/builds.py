"""Making a build, opening one, and asking it questions.

A method that gives `Rows` has the columns of its command's `--format csv`. With `brief` it gives
the few columns that the terminal shows instead, spelt for people.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast

from citegraph.answers.choosing.empty_filters import why_no_paper
from citegraph.answers.choosing.filters import (
    EVERYTHING,
    Selection,
    WorkFilter,
    select_papers,
)
from citegraph.answers.choosing.found import Work, with_count
from citegraph.answers.choosing.lookup import find_work
from citegraph.answers.choosing.names import known_name
from citegraph.answers.findings.causes import CAUSES
from citegraph.answers.findings.comparison import compare_groups, comparison_table
from citegraph.answers.findings.pairs import pairs_table
from citegraph.answers.findings.reliability import measure_reliability, reliability_table
from citegraph.answers.findings.themes import candidates_table, questions_table, shares_table
from citegraph.answers.findings.trends import (
    find_trends,
    subject_trend_table,
    trends_table,
    work_trend_table,
)
from citegraph.answers.judgements import ANSWERS, FLAGS
from citegraph.answers.overview.summary import BuildSummary, summarise
from citegraph.answers.sections import FactSection
from citegraph.answers.works.claims import claims_table, find_claims
from citegraph.answers.works.communities import communities_table
from citegraph.answers.works.lists import ListName, list_table
from citegraph.answers.works.paths import CitationPaths, paths_table
from citegraph.answers.works.profile import profile_data, profile_work
from citegraph.answers.works.profile_text import profile_sections
from citegraph.answers.works.ranking import rank_works, ranking_table
from citegraph.api.arguments import AnyPath, as_limit, as_measure, as_path, as_paths, as_work_name
from citegraph.api.results import QueryResult, Rows, chosen
from citegraph.api.reviewing import FlagReview, PairReview
from citegraph.errors import UsageError
from citegraph.model.base import Problem
from citegraph.model.corpus import Counts
from citegraph.progress import Progress, no_progress
from citegraph.settings.loading import build_settings, load_settings
from citegraph.store.folder import open_build
from citegraph.store.manifest import PAGE, TURTLE

if TYPE_CHECKING:
    import networkx
    import rdflib


class Build:
    """A finished build, from `build` or `load`.

    `out` is its folder as it was named, and `path` the same in full. After `build`, `notes` are
    what the command warns of, `passed_over` counts the files that held no scan, and `unchanged`
    says that the outputs were already up to date.
    """

    def __init__(
        self,
        path: Path,
        notes: Sequence[str] = (),
        passed_over: int = 0,
        *,
        unchanged: bool = False,
    ) -> None:
        self.unchanged = unchanged
        self.out = path
        self.path = path.resolve()
        self.notes = tuple(notes)
        self.passed_over = passed_over
        self._corpus = open_build(path).corpus
        self._summary: BuildSummary | None = None

    def __repr__(self) -> str:
        return f"<Build {self.path}: {self.counts.papers} papers, {self.counts.works} works>"

    @property
    def counts(self) -> Counts:
        return self._corpus.counts

    @property
    def problems(self) -> Sequence[Problem]:
        return tuple(self._corpus.problems)

    @cached_property
    def works(self) -> Mapping[str, Work]:
        """Every work by its key."""
        return {key: with_count(self._corpus, work) for key, work in self._corpus.works.items()}

    @property
    def page(self) -> Path:
        """The explorer's HTML file."""
        return self.path / PAGE

    def summary(self) -> BuildSummary:
        """What `citegraph build` tells when it ends."""
        return self._summary or summarise(self._corpus)

    def find(self, work: str | Work) -> Work:
        """The work with this key, id or rough title. Raises `WorkNotFound` unless one fits."""
        return with_count(self._corpus, find_work(self._corpus, as_work_name(work)))

    def show(self, work: str | Work) -> dict[str, Any]:
        """All that is known of a work, as `citegraph show --format json` gives it."""
        return cast("dict[str, Any]", profile_data(profile_work(self._corpus, as_work_name(work))))

    def describe(self, work: str | Work, full: bool = False) -> list[FactSection]:
        """The same in words, as `citegraph show` prints it. `full` shortens no list."""
        return profile_sections(profile_work(self._corpus, as_work_name(work)), full=full)

    def top(
        self,
        n: int | None = 20,
        by: str = "cited_by",
        where: WorkFilter = EVERYTHING,
        intervals: bool = False,
        *,
        brief: bool = False,
    ) -> Rows:
        """The rows of `citegraph top`; all of them if `n` is 0 or None."""
        measure, limit = as_measure(by), as_limit(n)
        ranking = rank_works(self._corpus, where, measure, limit=limit, intervals=intervals)
        return chosen(ranking_table(self._corpus, ranking), brief)

    def shortlist(
        self,
        name: str,
        n: int | None = 20,
        where: WorkFilter = EVERYTHING,
        intervals: bool = False,
        *,
        brief: bool = False,
    ) -> Rows:
        """The rows of `citegraph list`: "weak", "cites-weak", "overlooked" or "queue"."""
        name, limit = known_name("list", name, list(ListName)), as_limit(n)
        return chosen(
            list_table(self._corpus, name, where, limit=limit, intervals=intervals), brief
        )

    def themes(
        self,
        where: WorkFilter = EVERYTHING,
        by: Literal["year", "method", "question"] | None = None,
        broad: bool = False,
        *,
        brief: bool = False,
    ) -> Rows:
        """The rows of `citegraph themes`. `broad` counts the groups of themes."""
        if by not in (None, "year", "method", "question"):
            raise UsageError(f"themes are split by year, method or question, not by {by!r}.")
        if by != "question":
            return chosen(shares_table(self._corpus, where, by, broad=broad), brief)
        if broad:
            raise UsageError("groups of themes are split by year or method, not by question.")
        return chosen(questions_table(self._corpus, where), brief)

    def theme_pairs(self, where: WorkFilter = EVERYTHING, *, brief: bool = False) -> Rows:
        """The rows of `citegraph themes --pairs`: how often two themes meet in one paper."""
        return chosen(pairs_table(self._corpus, where), brief)

    def theme_candidates(self, *, brief: bool = False) -> Rows:
        """The rows of `citegraph themes --candidates`: like flags that fit no theme."""
        return chosen(candidates_table(self._corpus), brief)

    def compare(
        self,
        where: WorkFilter,
        *,
        within: str | Iterable[str] = (),
        crude: bool = False,
        brief: bool = False,
    ) -> Rows:
        """The rows of `citegraph compare`.

        It allows for "year", "scan-version", "paper-type" and "rater", or only for those named by
        `within`, or with `crude` for none.
        """
        names = [within] if isinstance(within, str) else within
        causes = [known_name("cause", name, CAUSES) for name in names]
        if crude and causes:
            raise UsageError(
                "a crude test allows for no cause, so it takes no `within`. Choose one."
            )
        found = compare_groups(self._corpus, where, causes if causes or crude else None)
        return chosen(comparison_table(found), brief)

    def trend(
        self, work: str | Work | None = None, where: WorkFilter = EVERYTHING, *, brief: bool = False
    ) -> Rows:
        """The rows of `citegraph trend`: one work, theme or question by year, or all trends."""
        if work is None:
            return chosen(trends_table(find_trends(self._corpus, where)), brief)
        if (table := subject_trend_table(self._corpus, as_work_name(work), where)) is not None:
            return chosen(table, brief)
        return chosen(work_trend_table(self._corpus, self.find(work), where), brief)

    def paths(
        self, first: str | Work, second: str | Work, n: int | None = 20, *, brief: bool = False
    ) -> Rows:
        """The rows of `citegraph path`: the steps of up to `n` shortest chains of citations."""
        found = CitationPaths(self._corpus).between(self.find(first), self.find(second))
        return chosen(paths_table(self._corpus, found, as_limit(n)), brief)

    def communities(
        self, n: int | None = 20, where: WorkFilter = EVERYTHING, *, brief: bool = False
    ) -> Rows:
        """The rows of `citegraph communities`: the `n` sub-fields with most works of `where`."""
        return chosen(communities_table(self._corpus, as_limit(n), where), brief)

    def claims(
        self,
        words: str = "",
        n: int | None = None,
        where: WorkFilter = EVERYTHING,
        support: str | Iterable[str] = (),
        *,
        brief: bool = False,
    ) -> Rows:
        """The rows of `citegraph claims`: the counted claims that have all the words."""
        levels = [support] if isinstance(support, str) else list(support)
        found = find_claims(self._corpus, where, words, levels)
        return chosen(claims_table(self._corpus, found, where, as_limit(n)), brief)

    def answers(self, where: WorkFilter = EVERYTHING) -> Rows:
        """The rows of answers.csv on the papers that meet the filter, counted or not."""
        return ANSWERS.table(self._corpus, where)

    def flags(self, where: WorkFilter = EVERYTHING) -> Rows:
        """The rows of flags.csv on the papers that meet the filter, counted or not."""
        return FLAGS.table(self._corpus, where)

    def reliability(self, where: WorkFilter = EVERYTHING, *, brief: bool = False) -> Rows:
        """The rows of `citegraph reliability`: how far two ratings of one paper agree."""
        found = measure_reliability(self._corpus, select_papers(self._corpus, where))
        if why := why_no_paper(self._corpus, where):
            found = found._replace(notes=[why])
        return chosen(reliability_table(found), brief)

    def review(self, overrides: AnyPath | None = None) -> PairReview:
        """The doubtful pairs that `overrides` does not settle; by default the settings' file."""
        return PairReview(self._corpus, as_path(overrides) or load_settings().overrides)

    def disagreements(self, n: int | None = None) -> Rows:
        """The answers on which a paper's reviewers differ, and which nobody has settled."""
        from citegraph.answers.overview.sources import disagreement_table

        return disagreement_table(self._corpus, as_limit(n))

    def unjoined_rows(self, n: int | None = None) -> Rows:
        """The tables' rows that joined no paper, library entry or cited work."""
        from citegraph.answers.overview.sources import unjoined_table

        return unjoined_table(self._corpus, as_limit(n))

    def review_flags(self, overrides: AnyPath | None = None) -> FlagReview:
        """The unsorted flags that `overrides` does not settle; by default the settings' file."""
        return FlagReview(self._corpus, as_path(overrides) or load_settings().overrides)

    def report(
        self,
        to: AnyPath | None = None,
        *,
        n: int | None = 20,
        by: str = "cited_by",
        where: WorkFilter = EVERYTHING,
        intervals: bool = False,
        claims: str = "",
        config: AnyPath | None = None,
    ) -> list[Path]:
        """Do what `citegraph report` does, and give the paths of the files written.

        `claims` are words that the claims of the evidence table must have.
        No file is replaced that is an input by `config` or the build.
        """
        from citegraph.outputs.report import write_report

        folder = self.path / "report" if to is None else Path(to).expanduser()
        return write_report(
            *(self._corpus, folder, where, as_measure(by)),
            limit=as_limit(n),
            intervals=intervals,
            claim_words=claims,
            settings=load_settings(as_path(config), out=self.path),
        )

    def query(self, query: str | Path, /, **parameters: str | float | bool | Work) -> QueryResult:
        """Run a named query, a file or SPARQL text on the folder as it is now.

        The limits of time and memory are those that the build was made with.
        """
        from citegraph.answers.sparql.engine import Engine
        from citegraph.answers.sparql.messages import N_TRIPLES, Request, as_table
        from citegraph.answers.sparql.named import prepare

        values = {name: v.key if isinstance(v, Work) else v for name, v in parameters.items()}
        request = Request(prepare(self.path, query, values), graph_type=N_TRIPLES)
        with Engine(self.path, self._corpus.provenance.settings.rdf) as engine:
            response = engine.run(request)
        return QueryResult(as_table(response), response.form)

    def to_networkx(
        self, where: WorkFilter = EVERYTHING, themes: bool = True
    ) -> "networkx.DiGraph[str]":
        """The works that `top` lists for `where`, and every citation between them.

        With `themes`, each paper also links to a node for each theme that it is flagged with.
        """
        from citegraph.outputs.exports.network import chosen_network

        return chosen_network(self._corpus, Selection(self._corpus, where).listed, themes=themes)

    def to_rdflib(self) -> "rdflib.Graph":
        """The knowledge graph, read into memory from the folder as it is now."""
        from citegraph.outputs.rdf.loading import load_graph

        return load_graph(self.path / TURTLE)


def build(
    paths: AnyPath | Iterable[AnyPath] = (),
    *,
    out: AnyPath | None = None,
    config: AnyPath | None = None,
    offline: bool | None = None,
    catalog: AnyPath | Iterable[AnyPath] = (),
    strict: bool | None = None,
    lock: AnyPath | None = None,
    frozen: bool | None = None,
    overrides: AnyPath | None = None,
    budget: float | None = None,
    bibliographies: bool | None = None,
    refresh: bool = False,
    prune: bool = False,
    progress: Progress = no_progress,
    warn: Callable[[str], None] = lambda _: None,
) -> Build:
    """Do what `citegraph build` does, and print nothing.

    Arguments win over `config` (or `./config.yaml`), and that over the defaults. `progress` is
    called with a stage's label, the steps done and the steps in all (0 if unknown). `warn` is
    called with each warning as it arises.
    """
    from citegraph.building import run_build

    notes: list[str] = []

    def note(text: str) -> None:
        notes.append(text)
        warn(text)

    settings = build_settings(
        as_paths(paths),
        out=as_path(out),
        config=as_path(config),
        offline=offline,
        catalog=as_paths(catalog),
        strict=strict,
        lock=as_path(lock),
        frozen=frozen,
        overrides=as_path(overrides),
        budget=budget,
        bibliographies=bibliographies,
        warn=note,
    )
    if refresh and (settings.offline or settings.frozen):
        cause, cure = ("frozen", "--no-frozen") if settings.frozen else ("offline", "--online")
        raise UsageError(f"--refresh asks the registries, but the build is {cause}. Use {cure}.")
    if prune and (settings.lock is None or settings.frozen):
        raise UsageError("--prune rewrites a lock file: give --lock FILE, and not --frozen.")
    waiting = f"Waiting for another build into {settings.out} to finish."
    outcome = run_build(settings, progress, lambda: warn(waiting), refresh=refresh, prune=prune)
    for text in outcome.notes:
        note(text)
    built = Build(settings.out, notes, outcome.passed_over, unchanged=outcome.unchanged)
    built._summary = outcome.summary
    return built


def load(out: AnyPath = "out") -> Build:
    """Open the build in a folder."""
    return Build(Path(out))
