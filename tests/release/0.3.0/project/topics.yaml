format_version: 1
remove: [prompting]
topics:
  wildlife:
    label: Wildlife
    definition: Animals and where they live.
    terms: [otter*, kelp]
  oversight-tools:
    parent: safety
    sure: [watching agents]
  alignment:
    terms: [resist* correction]
  truthfulness:
    drop: [hallucinat*]
