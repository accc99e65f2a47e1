# citegraph's settings. Flags win over this file, and paths are relative to it.
# A setting that is commented out shows its default: remove the # to change it.

## The version of this file's format.
format_version: 1

## Files, folders and archives to read when the command names none.
scans: [examples]

## The build's folder.
out: out

## Fail, and keep the previous outputs, if an input has a problem.
# strict: false

## Use the cache and catalogues alone; open no connection.
# offline: false

## arXiv metadata snapshots, or your libraries in BibTeX, RIS or CSL-JSON.
# catalog: []

## A file that keeps the look-ups of a build, for others to reuse.
# lock:

## Use the lock file alone: no cache, catalogue or network.
# frozen: false

## Your corrections. `citegraph review` writes to this file.
# overrides: overrides.yaml

## Which of a paper's scans gives its flags, claims and checklist: newest, oldest, or a scan
## version such as 4 (else the newest).
# prefer_scan: newest

## Also count the citations in whole reference lists, read from the paper.txt or paper.pdf beside
## each scan.
# bibliographies: false

## Do not count a reference that a scan lists but that the paper's own reference list is proved to
## lack.
# skip_absent_references: true

matching:
  ## Merge titles that differ. Turn off to see what rests on it.
  # fuzzy: true

resolve:
  ## How long one build may spend on look-ups; .inf for no limit.
  # budget_seconds: 120

  ## Your e-mail address. It is sent to the registries, which then allow two to three times as
  ## many requests.
  # contact: ""

  ## How long one reply may take.
  # timeout_seconds: 30

  ## When a found work is asked for again, so that retractions arrive.
  # refresh_days: 60

  ## When a work that was not found is asked for again.
  # not_found_days: 30

  ## The DataCite REST API.
  # datacite_url: "https://api.datacite.org"

  ## The arXiv API.
  # arxiv_url: "https://export.arxiv.org/api/query"

  ## Where `scan` fetches arXiv's PDFs.
  # arxiv_pdf_url: "https://export.arxiv.org/pdf"

  ## The Crossref REST API.
  # crossref_url: "https://api.crossref.org"

  ## The DOI resolver.
  # doi_url: "https://doi.org"

  ## Ids in a DataCite request.
  # datacite_id_batch: 50

  ## Titles in a DataCite request.
  # datacite_title_batch: 20

  ## Ids in an arXiv request.
  # arxiv_id_batch: 100

  ## Titles in an arXiv request.
  # arxiv_title_batch: 20

  ## DOIs in a Crossref request.
  # crossref_id_batch: 50

  ## Ask Semantic Scholar for each work's worldwide citation count and, with `bibliographies`, for
  ## each scanned paper's reference list. A key is read from the environment variable
  ## SEMANTIC_SCHOLAR_API_KEY.
  # semantic_scholar: false

  ## Semantic Scholar's Graph API.
  # semantic_scholar_url: "https://api.semanticscholar.org/graph/v1"

themes:
  ## A file of themes that extends or replaces the built-in ones.
  # taxonomy:

roles:
  ## A file of further example notes and cues for the roles of citations.
  # taxonomy:

topics:
  ## A file of topics that extends or replaces the built-in ones.
  # taxonomy:

measures:
  ## Seeds the resampling of ranks.
  # seed: 1

  ## A paper is weak on the checklist if its soundness is below this, with the confidence set
  ## below. -0.1 means passing 10 points fewer questions than the average paper.
  # weak_below: -0.1

  ## A paper is sound on the checklist if its soundness is above this, with the same confidence.
  # sound_above: 0.1

  ## How probable a verdict must be before it is given. Higher values call fewer papers weak or
  ## sound, and leave more inconclusive.
  # confidence: 0.8

  ## A paper gets a soundness score if it has this many applicable answers to questions that
  ## another paper answers too.
  # min_answers: 5

  ## A work is influential if it ranks this high or higher...
  # influential_rank: 50

  ## ...and at least this many papers cite it. A sound paper with fewer is overlooked.
  # influential_citations: 2

  ## How many of the corpus's latest years count as recent.
  # recent_years: 2

  ## Higher values give more and smaller communities.
  # community_resolution: 1.0

  ## How many resamples make a rank's interval.
  # resamples: 1000

rdf:
  ## What the IRIs of your data start with, such as https://example.org/review/. It ends with /, #
  ## or a colon.
  # base_iri: "urn:citegraph:data:"

  ## A query is stopped after this long; 0 means never.
  # query_seconds: 60

  ## A query is stopped if it needs more memory; 0 means never.
  # query_memory_mb: 2000

  ## The largest result that `citegraph serve` sends.
  # result_mb: 100

explorer:
  ## The heading of the page.
  # title: citegraph

  ## The page holds the most-cited works, up to this many...
  # max_works: 120000

  ## ...and stops earlier if it holds this many scanned papers.
  # max_papers: 12000

  ## How many scanned papers, the most cited first, keep the justification of each checklist
  ## answer on the page. Each adds about 4 kB.
  # justified_papers: 12000
