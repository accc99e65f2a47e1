format_version: 1
remove: [cost-unreported]
groups:
  relevance:
    label: Relevance
themes:
  outdated-models:
    broader: relevance
    definition: The models studied are obsolete, so the findings may no longer hold.
    examples:
      - Outdated models: Only systems that were long superseded are tested.
      - Deprecated API model
  statistics:
    includes: [no-uncertainty, small-sample]
  ethics:
    cues: [GDPR]
    examples:
      - {flag: No data protection review, detail: Chat logs were sent abroad.}
