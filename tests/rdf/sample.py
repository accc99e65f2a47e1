"""A small corpus with every feature of the model, written out so that rows can be worked by hand.

Papers A, B and C are scanned; X and Y are only cited.

    A -> B, X (in both of its scans), Y (in its superseded scan alone)
    B -> X
    C -> B, X
"""

from msgspec.structs import replace

from citegraph.model.appraisal import (
    Citation,
    Disagreement,
    FlagTheme,
    Paper,
    ReferenceRole,
    Theme,
    Topic,
    TopicLabel,
    WorkTopics,
)
from citegraph.model.base import Decision
from citegraph.model.bibliographies import Bibliography, CitingEntry, Origin
from citegraph.model.corpus import Corpus, Counts, Provenance
from citegraph.model.evidence import Notice, Retraction
from citegraph.model.identity import (
    PAPER,
    AuthorsFrom,
    ClearedRetraction,
    Match,
    Place,
    RejectedId,
    ScanMatches,
    Status,
    Work,
)
from citegraph.model.measures import Community, Influence, Soundness, Spread, Tally, Verdict
from citegraph.model.scans import (
    PARTIAL,
    Answer,
    Claim,
    Correction,
    Description,
    Engagement,
    Exclusion,
    Flag,
    Quotation,
    Reference,
    Scan,
    Thread,
)
from citegraph.settings.schema import Settings
from citegraph.store.migrations.builds import with_indexes

A, B, C = "arxiv:2401.00001", "doi:10.1000/x<1>#y.z.", "title:c0ffee"
X, Y = "arxiv:2301.00009", "title:decade"
ALPHA, BETA, EX = "Alpha", 'Beta: 100% "sure" & {odd} \\ Ünïcode', "Ex"
GAMMA, WHY = "=1+1 <img src=x onerror=alert(1)>", "Why 研究"
ANN = Decision("Ann Lee", "checked the appendix")


def _cite(position, title, relevance="", **given):
    return Reference(position, Description(title, **given), relevance)


SCANS = (
    Scan(
        "a/v2",
        "a/scan.json",
        Description(ALPHA),
        version=2,
        references=(_cite(0, "EX", "old reason"), _cite(1, WHY, "background")),
        flags=(Flag(0, "Old flag"),),
        claims=(Claim(0, "Old claim", support="unsupported"),),
        answers=(Answer("artifacts", "code", False), Answer("ethics", "irb", None)),
        engagement=(Engagement("fear_safety", 1),),
    ),
    Scan(
        "a/v5",
        "a/scan-v5.json",
        Description(ALPHA, ("Zed Young", "Amy Bell"), 2024, "arXiv", "2401.00001v2"),
        version=5,
        paper_type="empirical",
        references=(_cite(0, "Beta", "baseline"), _cite(2, EX, "method", arxiv_id="1111.11111")),
        flags=(Flag(0, "Tiny", "n = 3"), Flag(1, "Few"), Flag(2, "Hype"), Flag(3, "No", "", ANN)),
        claims=(Claim(0, "It works", "Table 1", "strong"),),
        answers=(
            Answer("artifacts", "code", True, "On GitHub", "haiku", "", Correction(False, ANN)),
            Answer("artifacts", "data", True, module="empirical", quotation=Quotation("Open.", 2)),
            Answer("ethics", "irb", None, "No people"),
        ),
        methods=("rct",),
        key_findings="Line one.\nLine two.",
        engagement=(Engagement("fear_safety", 3, "Alarming"),),
        threads=(Thread("Alpha on HN", "https://example.org/?id=1", 10, 2, "2024-01-02"),),
    ),
    Scan(
        "b",
        "b.json",
        Description(BETA, doi="10.1145/nnnnnnn.nnnnnnn", url="not a url"),
        references=(_cite(0, EX, "data"),),
        flags=(Flag(0, "Small"), Flag(1, "Bold")),
        claims=(Claim(0, "Always", "", "unsupported"), Claim(1, "Never", "", "unsupported")),
        answers=(Answer("artifacts", "code", False), Answer("ethics", "irb", False)),
    ),
    Scan(
        "c",
        "c.json",
        Description(GAMMA),
        references=(_cite(0, "beta"), _cite(1, EX, "critique")),
        flags=(Flag(0, "Pilot"),),
        answers=(Answer("artifacts", "code", False), Answer("ethics", "irb", PARTIAL)),
    ),
)
EXCLUDED = Scan(
    "e",
    "e.json",
    Description("Excluded"),
    references=(_cite(0, EX),),
    flags=(Flag(0, "Whatever"),),
    claims=(Claim(0, "Anything", support="unsupported"),),
    answers=(Answer("artifacts", "code", PARTIAL),),
    rater="ann lee",
    consensus=True,
)
WORKS = (
    Work(
        X,
        EX,
        ("OpenAI", "et al."),
        2023,
        arxiv_id="2301.00009",
        aliases=("title:0ld",),
        spellings=("EX", EX),
        abstract="An abstract.",
        status=Status.FOUND_BY_TITLE,
        retraction=Retraction.WITHDRAWN,
    ),
    Work(A, ALPHA, ("Zed Young", "Amy Bell"), 2024, "ICLR", "2401.00001", status=Status.VERIFIED),
    Work(
        B,
        BETA,
        ("van der Berg, Jo", "Martin L. King Jr."),
        2023,
        "Journal of R&D",
        doi=B.removeprefix("doi:"),
        other_dois=("10.1000/other",),
        status=Status.VERIFIED,
    ),
    Work(C, GAMMA, year=2024),
    Work(Y, WHY, status=Status.NOT_FOUND),
)


def _matches(scan, paper, *cited):
    references = next(s for s in SCANS if s.id == scan).references
    pairs = zip(references, cited, strict=True)
    found = tuple(
        Match(reference.position, key, "title", 0.9, "alike", in_bibliography=True)
        for reference, key in pairs
    )
    return ScanMatches(Match(PAPER, paper, "id", 1.0), found)


def _with_look_ups(works, key):
    [work] = [work for work in works if work.key == key]
    day = "2026-01-02"
    notice, cleared = Notice(day, "10.1000/notice"), ClearedRetraction(Retraction.CONCERN, ANN)
    work = replace(
        work, notice=notice, cleared=cleared, more_authors=True, authors_from=AuthorsFrom.CITER
    )
    return replace(work, retraction_checked=day, cited_everywhere=70, cited_everywhere_on=day)


def sample_corpus(settings=None):
    small, hype = FlagTheme("small", 0.8, "hype", ("few",), sure=True), FlagTheme("hype", 0.6)
    moved = FlagTheme("hype", 1.0, original="other", decision=ANN)
    safety = (TopicLabel("deception", "the title says so"), TopicLabel("safety"))
    corpus = Corpus(
        counts=Counts(scans=5, papers=3, references=8, works=5, citations=6, flags=9),
        provenance=Provenance("0.0", settings or Settings()),
        scans={scan.id: scan for scan in SCANS},
        matches={
            "a/v2": _matches("a/v2", A, X, Y),
            "a/v5": _matches("a/v5", A, B, X),
            "b": _matches("b", B, X),
            "c": _matches("c", C, B, X),
        },
        flag_themes={
            "a/v2": (small,),
            "a/v5": (small, small, moved, FlagTheme("other", 0.1)),
            "b": (small, hype),
            "c": (small,),
        },
        reference_roles={scan.id: (ReferenceRole(),) * len(scan.references) for scan in SCANS},
        works={work.key: work for work in WORKS} | {X: _with_look_ups(WORKS, X)},
        influence={
            X: Influence(3, 0.4, 1.5, 1.0, 3, 1, influential=True, cited_by_scans=3, relied_on=2),
            A: Influence(0, 0.1, community=1),
            B: Influence(2, 0.25, 1.5, 0.5, 2, community=1, influential=True),
            C: Influence(0, 0.1, community=1),
            Y: Influence(1, 0.15, 1.0, 0.25, 1),
        },
        work_topics={
            X: WorkTopics(safety),
            A: WorkTopics(),
            B: WorkTopics(),
            C: WorkTopics(),
            Y: WorkTopics(safety[1:], (TopicLabel("code"),), ANN),
        },
        papers={
            A: Paper(
                A,
                "a/v5",
                ("a/v2",),
                ("rct",),
                ("hype", "small"),
                (Disagreement("code", (("a/v5", True), ("a/v2", False))),),
            ),
            B: Paper(B, "b", themes=("hype", "small")),
            C: Paper(C, "c", themes=("small",)),
        },
        soundness={
            A: Soundness(
                Tally(2, 2),
                {"artifacts": Tally(2, 2)},
                0.5,
                sound=True,
                compared=2,
                verdict=Verdict.SOUND,
                low=0.3,
                high=0.7,
            ),
            B: Soundness(
                Tally(0, 2),
                {},
                -0.75,
                weak=True,
                compared=2,
                error=0.1,
                verdict=Verdict.WEAK,
                low=-0.95,
                high=-0.55,
                failed=("code", "data"),
                rated_twice=2,
                disputed=1,
            ),
            C: Soundness(Tally(0, 2, 1), {"ethics": Tally(0, 1, 1)}, unread=1),
        },
        spread=Spread(2, 0.6, beyond_chance=True),
        themes={
            "evidence": Theme("evidence", "Evidence", is_group=True),
            "small": Theme("small", "Small sample", "Too few.", "evidence", ("code",)),
            "hype": Theme("hype", "Overclaiming", broader="evidence"),
            "other": Theme("other", "Other"),
        },
        topics={
            "safety": Topic("safety", "Safety", "Harms."),
            "deception": Topic("deception", "Deception", parent="safety"),
            "code": Topic("code", "Code"),
        },
        citations=(
            Citation(
                A,
                X,
                (Place("a/v5", 2), Place("a/v2", 0)),
                "method",
                role="uses",
                role_words=("method",),
            ),
            Citation(A, B, (Place("a/v5", 0),), "baseline", role="compares"),
            Citation(A, Y, (Place("a/v2", 1),), "background", role="background"),
            Citation(B, X, (Place("b", 0),), "data", role="extends"),
            Citation(
                C,
                X,
                (Place("c", 1),),
                "critique",
                (Origin.SCAN, Origin.TEXT),
                CitingEntry(text="[1] Ex. 2023.", file="c/paper.txt", method="title"),
                role="disputes",
            ),
            Citation(C, B, (Place("c", 0),)),
        ),
        bibliographies={C: (Bibliography(Origin.TEXT, file="c/paper.txt", entries=2, unread=1),)},
        communities=(Community(1, "Letters", 4),),
        rejected_ids=(
            RejectedId(Place("a/v5", 2), "arxiv:1111.11111", "another paper's", "On Quasars"),
            RejectedId(Place("b", PAPER), "10.1145/nnnnnnn.nnnnnnn", "a placeholder"),
        ),
        exclusions=(Exclusion(EXCLUDED, Decision("Bo", "wrong PDF")),),
    )
    return with_indexes(corpus)
