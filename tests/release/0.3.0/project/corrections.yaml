format_version: 1
overrides:
  - same: [The Kelp Report, Seasons of the Kelp Forest]
  - different: [Editorial, {title: Editorial, author: Quill}]
  - set: A Handbook of Tides
    arxiv_id: 2401.05560
  - set: Pebble Scaling Laws (Quill 2020)
    topics: [oversight-tools]
    by: Ann
    why: Section 4 is about oversight.
  - sort: Enthusiast volunteers
    paper: "Tenfold: AI Pair Programmers Multiply Developer Productivity [invented]"
    theme: outdated-models
  - strike: Title exceeds the evidence
    paper: tenfold/scan.json
    by: Ann
    why: The title was changed.
  - correct: code_released
    paper: "Gavel: Language Model Judges Can Replace Human Raters [invented]"
    answer: yes
    by: Ann
    why: The repository is linked in footnote 2.
  - exclude: notes/wrong-pdf.json
    by: Ben
    why: The scan is of the wrong PDF.
