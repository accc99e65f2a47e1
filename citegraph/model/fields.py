"""Each field of a work or a citation, declared once.

Tables, rankings, exports, the RDF and its vocabulary, the report and the page all read these
declarations. docs/architecture.md shows how to add one.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from citegraph.model.appraisal import Citation, Paper, WorkTopics
from citegraph.model.corpus import Corpus
from citegraph.model.identity import Work
from citegraph.model.measures import Influence, Measure, Soundness
from citegraph.model.table import Cell


class WorkFacts(NamedTuple):
    """The records that a build holds on one work. The last two are None if it has no scan."""

    work: Work
    influence: Influence
    topics: WorkTopics
    community_label: str
    paper: Paper | None
    soundness: Soundness | None


def work_facts(corpus: Corpus, keys: Iterable[str] | None = None) -> Iterator[WorkFacts]:
    """The facts on the works with these keys, or on every work."""
    labels: dict[int | None, str] = {each.id: each.label for each in corpus.communities}
    for key in corpus.works if keys is None else keys:
        influence = corpus.influence[key]
        yield WorkFacts(
            corpus.works[key],
            influence,
            corpus.work_topics[key],
            labels.get(influence.community, ""),
            corpus.papers.get(key),
            corpus.soundness.get(key),
        )


Subject = TypeVar("Subject", WorkFacts, Citation)


@dataclass(frozen=True)
class Field(Generic[Subject]):
    """One thing that is known of a work or a citation.

    `name` is its column in tables and its attribute in exports. `value` gives a value of `type`,
    or None or an empty text where it is unknown. The type `tuple` stands for several texts.
    """

    name: str
    type: type
    label: str
    meaning: str
    value: Callable[[Subject], Any]
    _: KW_ONLY
    rdf: str = ""
    """The property that holds the value as a literal, if the RDF has one."""
    in_csv: bool = True
    """Whether works.csv or citations.csv has the column."""
    separator: str = ";"
    """What joins several texts in a cell."""
    decimals: int | None = None
    """The decimal places that a cell keeps, if the value has more."""
    format: str = ""
    """How a number is spelt for people, as in Python's `format`."""
    ranked_by: str = ""
    """For a measure, the words that complete "20 works, by ..."."""

    def cell(self, subject: Subject) -> Cell:
        """The value as one plain cell of a table."""
        value = self.value(subject)
        if value is None:
            return None
        if self.type is tuple:
            return self.separator.join(value)
        cell: Cell = self.type(value) if self.decimals is None else round(value, self.decimals)
        return cell


def _by_name(*fields: Field[Subject]) -> dict[str, Field[Subject]]:
    return {field.name: field for field in fields}


def _if_scanned(value: Callable[[Soundness], Any]) -> Callable[[WorkFacts], Any]:
    return lambda facts: value(facts.soundness) if facts.soundness else None


def _if_assessed(value: Callable[[Soundness], Any]) -> Callable[[WorkFacts], Any]:
    return _if_scanned(lambda soundness: None if soundness.score is None else value(soundness))


# The order is that of the columns in works.csv, so a new field goes last.
WORK_FIELDS: dict[str, Field[WorkFacts]] = _by_name(
    Field(
        "work",
        str,
        "Key",
        "The work's key in every output: arxiv:…, doi:…, or title: and a hash.",
        lambda facts: facts.work.key,
        rdf="cg:key",
    ),
    Field(
        "title",
        str,
        "Title",
        "The work's title.",
        lambda facts: facts.work.title,
        rdf="dcterms:title",
    ),
    Field(
        "year",
        int,
        "Year",
        "The year of first publication.",
        lambda facts: facts.work.year,
        rdf="cg:year",
    ),
    Field(
        "arxiv_id",
        str,
        "arXiv id",
        "The work's arXiv id, without a version.",
        lambda facts: facts.work.arxiv_id,
        rdf="fabio:hasArXivId",
    ),
    Field(
        "doi",
        str,
        "DOI",
        "The work's DOI, in lower case.",
        lambda facts: facts.work.doi,
        rdf="prism:doi",
    ),
    Field(
        "scanned",
        bool,
        "Scanned",
        "Whether a scan, a paper's file, a row or a library includes the work.",
        lambda facts: facts.paper is not None,
    ),
    Field(
        "cited_by",
        int,
        "Citing papers",
        "The number of distinct included papers that cite the work.",
        lambda facts: facts.influence.cited_by,
        rdf="cg:citedByCount",
        format=",.0f",
        ranked_by="distinct citing papers",
    ),
    Field(
        "topics",
        tuple,
        "Topics",
        "The ids of the work's topics, with their ancestors.",
        lambda facts: facts.topics.ids,
    ),
    Field(
        "pass_rate",
        float,
        "Pass rate",
        "The share of checklist questions passed. It does not compare across checklists.",
        _if_scanned(lambda soundness: soundness.overall.rate),
        rdf="cg:passRate",
        decimals=4,
        format=".1%",
        ranked_by="raw pass rate, which does not compare across checklists as soundness does",
    ),
    Field(
        "status",
        str,
        "Resolution status",
        "How far the work was identified: verified, found-by-title, not-found, ambiguous or "
        "not-asked.",
        lambda facts: facts.work.status,
        rdf="cg:status",
    ),
    Field(
        "retraction",
        str,
        "Retraction",
        "What a registry says of the work: retracted, withdrawn, partial retraction or expression "
        'of concern. It ends in "(id in doubt)" if the id may be another work\'s.',
        lambda facts: facts.work.retraction_label,
        rdf="cg:retraction",
    ),
    Field(
        "source",
        str,
        "Metadata source",
        "The registry or catalogue that described the work, or library, or scans.",
        lambda facts: facts.work.source,
        rdf="cg:metadataSource",
    ),
    Field(
        "authors",
        tuple,
        "Authors",
        "The work's authors, in order.",
        lambda facts: facts.work.authors,
        separator="; ",
    ),
    Field(
        "venue",
        str,
        "Venue",
        "Where the work appeared.",
        lambda facts: facts.work.venue,
        rdf="cg:venue",
    ),
    Field(
        "applicable",
        int,
        "Applicable questions",
        "The number of checklist questions that apply to the paper.",
        _if_scanned(lambda soundness: soundness.overall.applicable),
        rdf="cg:applicable",
    ),
    Field(
        "soundness",
        float,
        "Soundness",
        "The estimated share of the corpus's checklist questions that the paper would pass, less "
        "that of the average paper.",
        _if_scanned(lambda soundness: soundness.score),
        rdf="cg:soundness",
        format="+z.2f",
        ranked_by="soundness",
    ),
    Field(
        "weak",
        bool,
        "Weak",
        "Whether the verdict is weak on the checklist.",
        _if_assessed(lambda soundness: soundness.weak),
        rdf="cg:weak",
    ),
    Field(
        "pagerank",
        float,
        "PageRank",
        "PageRank, in which a citation counts for more if the citing paper is itself cited.",
        lambda facts: facts.influence.pagerank,
        rdf="cg:pageRank",
        format="#.3g",
        ranked_by="PageRank, which favours works cited by papers that are cited themselves",
    ),
    Field(
        "weighted",
        float,
        "Weighted citations",
        "The citing papers, each weighted by its pass rate.",
        lambda facts: facts.influence.weighted,
        rdf="cg:weightedCount",
        format=",.2f",
        ranked_by="citations, each weighted by the citing paper's pass rate",
    ),
    Field(
        "recent_share",
        float,
        "Recent share",
        "The share of the papers of the corpus's latest years that cite the work.",
        lambda facts: facts.influence.recent_share,
        rdf="cg:recentShare",
        format=".1%",
        ranked_by="the share of recent papers that cite them",
    ),
    Field(
        "independent",
        int,
        "Without self-citations",
        "The number of citing papers that share no known author with the work.",
        lambda facts: facts.influence.independent,
        rdf="cg:independentCount",
        format=",.0f",
        ranked_by="citing papers that share no known author",
    ),
    Field(
        "community",
        int,
        "Community",
        "The number of the work's community: works that share citers, topics and title words.",
        lambda facts: facts.influence.community,
    ),
    Field(
        "aliases",
        tuple,
        "Alias",
        "Another key that finds the work, such as the one it had before it gained an id.",
        lambda facts: facts.work.aliases,
        rdf="cg:alias",
    ),
    Field(
        "influential",
        bool,
        "Influential",
        "Whether the work ranks high enough by citing papers, under the build's settings.",
        lambda facts: facts.influence.influential,
        rdf="cg:influential",
        in_csv=False,
    ),
    Field(
        "community_label",
        str,
        "Community name",
        "The name of the work's community.",
        lambda facts: facts.community_label,
    ),
    Field(
        "scan",
        str,
        "Scan",
        "The id of the paper's preferred scan.",
        lambda facts: facts.paper and facts.paper.scan,
        in_csv=False,
    ),
    Field(
        "methods",
        tuple,
        "Methods",
        "The methodology tags of the paper's preferred scan.",
        lambda facts: facts.paper and facts.paper.methods,
        in_csv=False,
    ),
    Field(
        "passed",
        int,
        "Passed questions",
        "The number of applicable checklist questions that the paper passes.",
        _if_scanned(lambda soundness: soundness.overall.passed),
        rdf="cg:passed",
        in_csv=False,
    ),
    Field(
        "soundness_error",
        float,
        "Soundness error",
        "The standard error of the soundness.",
        _if_assessed(lambda soundness: soundness.error),
        rdf="cg:soundnessError",
        in_csv=False,
    ),
    Field(
        "compared",
        int,
        "Answers compared",
        "The number of answers that the soundness rests on.",
        _if_assessed(lambda soundness: soundness.compared),
        rdf="cg:compared",
    ),
    Field(
        "sound",
        bool,
        "Sound",
        "Whether the verdict is sound on the checklist.",
        _if_assessed(lambda soundness: soundness.sound),
        rdf="cg:sound",
        in_csv=False,
    ),
    Field(
        "verdict",
        str,
        "Verdict",
        "What the checklist shows, at the build's confidence: weak, typical, sound or "
        "inconclusive.",
        _if_scanned(lambda soundness: soundness.verdict),
        rdf="cg:checklistVerdict",
    ),
    Field(
        "soundness_low",
        float,
        "Soundness, at least",
        "The lower end of the 95% interval of the soundness.",
        _if_scanned(lambda soundness: soundness.low),
        rdf="cg:soundnessLow",
        format="+z.2f",
    ),
    Field(
        "soundness_high",
        float,
        "Soundness, at most",
        "The upper end of the 95% interval of the soundness.",
        _if_scanned(lambda soundness: soundness.high),
        rdf="cg:soundnessHigh",
        format="+z.2f",
    ),
    Field(
        "failed_questions",
        tuple,
        "Failed questions",
        "The checklist questions that the paper fails, first those that others pass most often.",
        _if_scanned(lambda soundness: soundness.failed),
    ),
    Field(
        "cited_by_scans",
        int,
        "Citing papers, by scans alone",
        "The citing papers whose scans list the work, where whole bibliographies count too.",
        lambda facts: facts.influence.cited_by_scans,
        rdf="cg:citedByScansCount",
    ),
    Field(
        "relied_on",
        int,
        "Relied on by",
        "The number of citing papers that use or extend the work, by their scans' notes.",
        lambda facts: facts.influence.relied_on,
        rdf="cg:reliedOnCount",
        format=",.0f",
        ranked_by="citing papers that use or extend them",
    ),
    Field(
        "retraction_checked",
        str,
        "Checked for a retraction",
        "The day on which the work's registries were asked whether it still stands.",
        lambda facts: facts.work.retraction_checked,
        rdf="cg:retractionChecked",
    ),
    Field(
        "cited_everywhere",
        int,
        "Cited everywhere",
        "The number of papers anywhere that cite the work, according to Semantic Scholar.",
        lambda facts: facts.work.cited_everywhere,
        rdf="cg:citedEverywhereCount",
        format=",.0f",
        ranked_by="citing papers worldwide, according to Semantic Scholar",
    ),
    Field(
        "cited_everywhere_on",
        str,
        "Day of the worldwide count",
        "The day on which Semantic Scholar gave the worldwide count.",
        lambda facts: facts.work.cited_everywhere_on,
        rdf="cg:citedEverywhereOn",
    ),
    Field(
        "retraction_date",
        str,
        "Date of the notice",
        "The date of the notice that announced the retraction or the concern.",
        lambda facts: facts.work.notice and facts.work.notice.date,
        rdf="cg:retractionDate",
    ),
    Field(
        "retraction_notice",
        str,
        "Notice",
        "The DOI of the notice that announced the retraction or the concern.",
        lambda facts: facts.work.notice and facts.work.notice.doi,
        rdf="cg:retractionNotice",
    ),
    Field(
        "retraction_cleared",
        str,
        "Cleared retraction",
        "What a registry says of the work and an override has cleared, with who decided and why.",
        lambda facts: facts.work.cleared and str(facts.work.cleared),
        rdf="cg:retractionCleared",
    ),
    Field(
        "raters",
        tuple,
        "Raters",
        "Who gave the answers that the soundness rests on.",
        _if_scanned(lambda soundness: soundness.raters),
        separator="; ",
    ),
    Field(
        "rated_twice",
        int,
        "Questions rated twice",
        "The number of questions that several independent ratings answer, if there are any.",
        _if_scanned(lambda soundness: soundness.rated_twice or None),
        rdf="cg:ratedTwice",
    ),
    Field(
        "disputed_answers",
        int,
        "Disputed answers",
        "Of the questions rated twice, the number on which the ratings disagree.",
        _if_scanned(lambda soundness: soundness.disputed),
        rdf="cg:disputedAnswers",
    ),
    Field(
        "partial",
        int,
        "Partly passed questions",
        "The number of answers such as partly or unclear, if any. Each is worth half a pass.",
        _if_scanned(lambda soundness: soundness.overall.partial or None),
        rdf="cg:passedInPart",
    ),
    Field(
        "unread_answers",
        int,
        "Unread answers",
        "The number of checklist answers that could not be read, if any.",
        _if_scanned(lambda soundness: soundness.unread or None),
        rdf="cg:unreadAnswers",
    ),
    Field(
        "more_authors",
        bool,
        "More authors",
        "True if the work is known to have more authors than those listed.",
        lambda facts: facts.work.more_authors or None,
        rdf="cg:moreAuthors",
    ),
    Field(
        "authors_from",
        str,
        "Authors from",
        "On whose word the authors rest: a registry, the paper itself, or a citer.",
        lambda facts: facts.work.authors_from,
        rdf="cg:authorsFrom",
    ),
)

MEASURES: dict[Measure, Field[WorkFacts]] = {measure: WORK_FIELDS[measure] for measure in Measure}
"""The fields that works can be ranked by."""

# The order is that of the columns in citations.csv, so a new field goes last.
CITATION_FIELDS: dict[str, Field[Citation]] = _by_name(
    Field(
        "citing",
        str,
        "Citing paper",
        "The key of the included paper that cites.",
        lambda citation: citation.citing,
    ),
    Field(
        "cited",
        str,
        "Cited work",
        "The key of the work that is cited.",
        lambda citation: citation.cited,
    ),
    Field(
        "role",
        str,
        "Role",
        "Why the work is cited, as read from the note: uses, extends, compares, disputes or "
        "background.",
        lambda citation: citation.role,
        rdf="cg:role",
    ),
    Field(
        "origin",
        tuple,
        "Origin",
        "Where the citation or the reference list was found: scan, text or semantic-scholar.",
        lambda citation: citation.origins,
        rdf="cg:origin",
    ),
    Field(
        "relevance",
        str,
        "Relevance",
        "Why the work is cited, in the scanner's words. It is no quotation from the paper.",
        lambda citation: citation.relevance,
        rdf="cg:relevance",
    ),
    Field(
        "role_words",
        tuple,
        "Words of the role",
        "The words of the note that decided the role.",
        lambda citation: citation.role_words,
        rdf="cg:roleWord",
    ),
    Field(
        "scans",
        tuple,
        "Scans",
        "The ids of the scans that list the citation.",
        lambda citation: dict.fromkeys(place.scan for place in citation.places),
    ),
    Field(
        "entry",
        str,
        "Entry",
        "The entry of the paper's own reference list, as it is written there.",
        lambda citation: citation.entry and citation.entry.text,
    ),
)
