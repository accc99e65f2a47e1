# Terms that a released topics.yaml had. A user's file may still `drop` them.
safety: >-
  aligned llm|language|large|model
alignment: >-
  alignment problem|tax|research|audit*, realign* + $ai, rlhf, rlaif, self align*,
  alignment|aligning|align + $ai, model|preference|human|objective|deliberative alignment,
  align* + human preference|intent*|feedback, align* + preference|value|reward,
  from|with human feedback|preference, for alignment, alignment + dpo|sft|feedback|poison*|harm*,
  direct preference optimization, aligned ai|agent, llm|adversarially aligned,
  alignment + attack*|preserv*|robustness|stability, risk + human feedback, align*,
  human feedback|preference, preference optimi*|learning, reward model*, dpo
