format_version: 1
scans: [scans, queue.xlsx]
out: out
offline: true
overrides: corrections.yaml
prefer_scan: 5
matching:
  fuzzy: yes
themes:
  taxonomy: themes.yaml
topics:
  taxonomy: topics.yaml
roles:
  taxonomy: roles.yaml
measures:
  seed: 7
  weak_below: -0.08
  sound_above: 0.12
  min_answers: 4
  influential_rank: 30
  influential_citations: 2
  recent_years: 3
  community_resolution: 0.9
  resamples: 200
rdf:
  base_iri: https://example.org/review/
  query_seconds: 120
  query_memory_mb: 3000
  result_mb: 50
explorer:
  title: Otters and agents
  max_works: 5000
  max_papers: 500
  justified_papers: 3
resolve:
  budget_seconds: .inf
  timeout_seconds: 20
  refresh_days: 36500
  not_found_days: 36500
  datacite_id_batch: 40
  datacite_title_batch: 15
  arxiv_id_batch: 80
  arxiv_title_batch: 15
  crossref_id_batch: 40
