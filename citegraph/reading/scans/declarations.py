"""The keys of a scan, declared once for the reader and for the JSON Schema."""

from functools import lru_cache
from typing import Any, NamedTuple

from rapidfuzz.distance import OSA

from citegraph.model.scans import SUPPORT_LEVELS
from citegraph.reading import limits
from citegraph.reading.scans.values import is_blank, squash

Schema = dict[str, Any]

PARTS = ("cited_papers", "red_flags", "checklist")
"""A scan has at least one of these."""

_SHORTEST_MISSPELT_KEY = 7  # In a shorter key, one letter makes another word: paper, papers.


class Key(NamedTuple):
    """`synonyms` are parted by spaces, the best first. A key with no `schema` is only tolerated."""

    synonyms: str = ""
    schema: Schema | None = None
    about: str = ""


class Keys:
    """The keys of one kind of object, each with the other names that it goes by."""

    def __init__(self, **declared: Key | str) -> None:
        self.declared = {k: Key(v) if isinstance(v, str) else v for k, v in declared.items()}
        self._meanings = {
            squash(name): (rank, key)
            for key, (synonyms, _, _) in self.declared.items()
            for rank, name in enumerate([key, *synonyms.split()])
        }
        self._ranked = lru_cache(maxsize=1024)(self._rank)

    def read(self, raw: dict[str, Any]) -> dict[str, Any]:
        """The known members under their proper keys. The best name that has a value wins."""
        if raw.keys() <= self.declared.keys():
            return raw
        return {key: raw[name] for key, name in self.written_names(raw).items()}

    def written_names(self, raw: dict[str, Any]) -> dict[str, str]:
        """For each proper key, the name under which `read` finds it."""
        names: dict[str, str] = {}
        for key, name in self._ranked(tuple(raw)):
            if key not in names or (is_blank(raw[names[key]]) and not is_blank(raw[name])):
                names[key] = name
        return names

    def unread(self, raw: dict[str, Any]) -> dict[str, Any]:
        """The members that `read` leaves out, unless it has the same value under another name."""
        if raw.keys() <= self.declared.keys():
            return {}
        members = self.read(raw)
        return {
            name: value
            for name, value in raw.items()
            if (key := self.meaning(name)) is None or members[key] != value
        }

    def meaning(self, name: str) -> str | None:
        """The proper key that a name stands for."""
        ranked = self._ranked((name,))
        return ranked[0][0] if ranked else None

    def schema(self, *required: str) -> Schema:
        """The JSON Schema of such an object, which must have one of the `required` keys."""
        properties = {
            name: {"description": key.about + _also_read(key), **key.schema}
            for name, key in self.declared.items()
            if key.schema is not None
        }
        needs = {"anyOf": [{"required": [name]} for name in required]} if required else {}
        return {"type": "object", "properties": properties, **needs}

    def _rank(self, names: tuple[str, ...]) -> list[tuple[str, str]]:
        found = [(self._look_up(squash(name)), name not in self.declared, name) for name in names]
        return [(key, name) for (_, key), _, name in sorted((m, o, n) for m, o, n in found if m)]

    def _look_up(self, squashed: str) -> tuple[int, str] | None:
        if squashed in self._meanings:
            return self._meanings[squashed]
        long = (key for key in self.declared if len(key) >= _SHORTEST_MISSPELT_KEY)
        misspelt = (key for key in long if OSA.distance(squashed, squash(key), score_cutoff=1) <= 1)
        return next(((len(self._meanings), key) for key in misspelt), None)


def _also_read(key: Key) -> str:
    return f" Also read under: {', '.join(key.synonyms.split())}." if key.synonyms else ""


def _list_of(item: Schema, most: int = limits.ENTRIES) -> Schema:
    return {"type": ["array", "null"], "items": item, "maxItems": most}


def _map_of(member: Schema) -> Schema:
    return {"type": ["object", "null"], "additionalProperties": member}


def _defined(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


_TEXT: Schema = {"type": ["string", "null"]}
_LINE: Schema = _TEXT | {"maxLength": limits.TITLE_CHARS}
_WORDS: Schema = {"type": "string", "pattern": r"\S"}
_COUNT: Schema = {"type": ["integer", "null"], "minimum": 0}
_YEAR = _COUNT | {"minimum": limits.YEARS[0], "maximum": limits.YEARS[-1]}
_QUOTATION = Key("quote supporting_quote supporting_quotation", _TEXT, "The paper's own words.")
_PAGE = Key("", _COUNT, "The page of the quotation, counting from the first page of the file.")

WORK = Keys(
    title=Key("paper_title cited_title name paper citation reference text", _LINE, "The title."),
    authors=Key(
        "author author_names author_list first_author",
        _list_of(_LINE, limits.AUTHORS),
        "One name for each author, in order.",
    ),
    year=Key("publication_year pub_year date published publication_date", _YEAR, "The year."),
    venue=Key("journal conference booktitle container_title published_in", _LINE, "The venue."),
    arxiv_id=Key(
        "arxiv arxiv_number arxiv_identifier eprint arxiv_url arxiv_link",
        _LINE,
        "The arXiv id. Leave it out unless the paper gives it.",
    ),
    doi=Key("doi_url", _LINE, "The DOI. Leave it out unless the paper gives it."),
    url=Key("link uri href paper_url pdf_url", _LINE, "A link to the work."),
    relevance=Key(
        "why reason context note notes description relation",
        _TEXT,
        "For a cited work: what the scanned paper uses it for.",
    ),
    id="identifier paper_id",
    ids="external_ids identifiers",
)
FLAG = Keys(
    flag=Key(
        "red_flag label title name issue concern problem weakness text type",
        _WORDS,
        "A few words that name a weakness which the paper has.",
    ),
    detail=Key(
        "details description explanation reason justification evidence note",
        _TEXT,
        "The evidence for it.",
    ),
    present="is_present applies applicable detected found flagged triggered raised observed exists "
    "is_flag is_red_flag is_issue is_concern is_problem valid confirmed answer value result status",
    absent="not_applicable not_present false_positive dismissed",
    severity="level risk risk_level",
)
CLAIM = Keys(
    claim=Key("text statement title description", _WORDS, "What the paper claims."),
    evidence=Key("justification detail details", _TEXT, "What it offers in support."),
    supported=Key(
        "support support_level strength verdict rating",
        {"enum": [*SUPPORT_LEVELS, None]},
        "How well the evidence supports the claim.",
    ),
    quotation=_QUOTATION,
    page=_PAGE,
)
ANSWER = Keys(
    applies=Key(
        "applicable is_applicable applicability apply relevant is_relevant",
        {"type": "boolean"},
        "Whether the question applies to this paper [true].",
    ),
    answer=Key(
        "passed pass value result met response satisfied verdict status",
        {"enum": [True, False, "partial", "unknown", None]},
        "True for a pass, or partial for half of one. An unknown one is not counted. Ignored where "
        "the question does not apply.",
    ),
    justification=Key(
        "reason reasoning explanation rationale evidence comment note notes", _TEXT, "Why."
    ),
    source=Key("model", _TEXT, "Who or what gave the answer."),
    quotation=_QUOTATION,
    page=_PAGE,
    not_applicable="na is_na inapplicable does_not_apply skip skipped excluded ignored",
    failed="fails is_failed violated",
)
FACTOR = Keys(
    score=Key("value rating", _COUNT, "The score."),
    justification=Key("reason explanation", _TEXT, "Why."),
)
THREAD = Keys(
    title=Key("", _TEXT, "The thread's headline."),
    url=Key("link", _TEXT, "A link to the thread."),
    hn_id=Key("id", {"type": ["integer", "string", "null"]}, "The thread's number."),
    story_url=Key("article_url", _TEXT, "The link that the thread is about."),
    points=Key("score", _COUNT, "Its points."),
    comments=Key("num_comments", _COUNT, "Its number of comments."),
    created_at=Key("created date", _TEXT, "When it was posted."),
)
THREADS = Keys(
    threads=Key("stories hits", _list_of(THREAD.schema()), "Those about other papers are dropped.")
)
SCAN = Keys(
    paper=Key(
        "paper_info paper_metadata paper_details metadata",
        _defined("work") | {"required": ["title"], "properties": {"title": _WORDS}},
        "The paper that was appraised.",
    ),
    cited_papers=Key(
        "cited_paper cited_works cited_references papers_cited works_cited references "
        "reference_list key_references bibliography refs citations key_citations",
        _list_of({"anyOf": [_WORDS, _defined("work")]}),
        "The works that the paper cites, each as an object or as a citation in one line.",
    ),
    red_flags=Key(
        "red_flag flags",
        _list_of({"anyOf": [_WORDS, FLAG.schema("flag")]}),
        "The paper's weaknesses. An empty list says that none was found.",
    ),
    checklist=Key(
        "quality_checklist", _defined("checklist"), "Answers by category, then by question."
    ),
    type_checklist=Key(
        "", _map_of(_defined("checklist")), "A further checklist, under the name of the paper_type."
    ),
    claims=Key(
        "key_claims main_claims",
        _list_of({"anyOf": [_WORDS, CLAIM.schema("claim")]}),
        "The paper's main claims.",
    ),
    scan_version=Key(
        "version", _COUNT, "The version of the form [that in a name such as scan-v4.json, or 1]."
    ),
    rater=Key(
        "reviewer rated_by scanned_by scanner scan_model scanner_model reviewed_by annotator "
        "assessor appraiser model",
        _LINE,
        "The person or model that made the scan. An answer's own source comes first.",
    ),
    consensus=Key(
        "is_consensus",
        {"type": ["boolean", "null"]},
        "Whether this scan settles the answers of the paper's other scans [false].",
    ),
    second_rating=Key(
        "",
        {"type": ["boolean", "null"]},
        "Whether the paper's other scans are shown in preference to this one [false].",
    ),
    paper_type=Key("", _TEXT, "The kind of paper, such as empirical, survey or position."),
    methodology_tags=Key(
        "methodology_tag method_tags", _list_of(_TEXT), "Methods, such as rct or benchmark-eval."
    ),
    key_findings=Key("key_finding findings", _TEXT, "The findings in a few sentences."),
    engagement_factors=Key(
        "engagement", _map_of(FACTOR.schema("score")), "What may draw attention, by factor."
    ),
    hn_data=Key(
        "hacker_news hn",
        THREADS.schema() | {"type": ["object", "null"]},
        "Hacker News threads about the paper.",
    ),
    active_modules="",
)


def scan_schema() -> Schema:
    """The JSON Schema of a scan in its plain form. The reader also accepts looser ones."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A citegraph scan",
        "description": "The appraisal of one paper. Other keys are allowed, and are not read.",
        "required": ["paper"],
        **SCAN.schema(*PARTS),
        "$defs": {
            "work": WORK.schema("title", "arxiv_id", "doi", "url"),
            "checklist": _map_of(_map_of(ANSWER.schema("answer", "applies"))),
        },
    }
