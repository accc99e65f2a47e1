# The built-in red-flag themes. Their examples are the .jsonl files beside this one.
# docs/themes.md describes the format, and how to extend or replace it with a file of your own.
format_version: 1

groups:
  independence:
    label: Independence
    definition: Who judged the work, and what they stood to gain.
  evidence:
    label: Strength of evidence
    definition: How much was observed, and how far it can be generalised.
  design:
    label: Study design
    definition: Whether the comparison and the measurement can answer the question.
  claims:
    label: Claims and reporting
    definition: Whether the text gives a fair account of what was found.
  transparency:
    label: Transparency and conduct
    definition: Whether others can check and repeat the work, and whether it was done responsibly.

themes:
  conflict-of-interest:
    label: Conflict of interest
    broader: independence
    definition: A company evaluates its own product, or funding or commercial ties are undisclosed.
    questions: [funding_disclosed, affiliations_disclosed, funder_independent_of_outcome,
      financial_interests_declared]
    cues: [conflict of interest, competing interests, COI, funding, funder, sponsor, employee,
      employer, employed by, own product, vendor, commercial interest, commercial incentive,
      financial interest, financial ties, affiliation, affiliated, company, startup, founder,
      cofounder, equity, shareholder, marketing, promotional, sells, patent, consultant, corporate,
      advertisement, investor, revenue, sales, stake, advisory board]

  self-evaluation:
    label: Self-evaluation
    broader: independence
    definition: The authors judge their own method, benchmark or prior work with no independent
      check, and no commercial angle.
    questions: [self_comparison_bias_addressed]
    cues: [self-evaluation, self-evaluated, self-comparison, self-citation, self-referential,
      self-designed, self-created, self-assessment, own benchmark, own method, own system,
      own framework, own prior, own previous, own earlier, own work, own tool, own papers,
      same authors, same team, same group, same lab, same people, authors themselves,
      independent evaluation, independent replication, no independent, third party, no outside,
      authors own, home advantage, author-designed]

  no-uncertainty:
    label: No uncertainty
    broader: evidence
    definition: No error bars, significance tests or repeated runs, or a misuse of statistics.
    questions: [confidence_intervals_or_error_bars, significance_tests, variance_reported,
      effect_sizes_reported, seed_sensitivity_reported, number_of_runs_stated,
      multiple_comparison_correction]
    cues: [error bars, confidence interval, uncertainty, significance, statistical test,
      statistical rigor, statistical analysis, variance, standard deviation, standard error,
      single run, one run, run once, seeds, point estimate, p-value, multiple comparisons,
      Bonferroni, effect size, t-test, ANOVA, noise, stochastic, nondeterministic, bootstrap,
      variability, repeated runs, chance, spread, uncorrected, pseudoreplication, normality]

  small-sample:
    label: Small sample
    broader: evidence
    definition: Too few participants, tasks or data points to carry the conclusion.
    questions: [sample_size_justified]
    cues: [small sample, sample size, tiny, underpowered, too few, handful, small n, n=5, only 12,
      just 12, power analysis, statistical power, very small, too small, small dataset,
      small test set, small evaluation, small number, data points, dozen, low power]

  narrow-evaluation:
    label: Narrow evaluation
    broader: evidence
    definition: Tested on one dataset, model, language, domain or site.
    questions: [generalization_bounded]
    cues: [single model, one model, single benchmark, one benchmark, single dataset, one dataset,
      single language, one language, English only, Python only, Java only, single domain, one domain,
      model family, single company, one company, single site, one site, single institution, narrow,
      generalizability, limited scope, limited diversity, other languages, other models, transfer,
      exclusively, confined, restricted to, limited to, monolingual, one repository, single task]

  unrealistic-setting:
    label: Unrealistic setting
    broader: evidence
    definition: Toy, simulated or synthetic tasks, or an unrealistic threat model.
    cues: [toy, synthetic, artificial, unrealistic, contrived, simulated, simulation,
      ecological validity, threat model, real-world, realistic, white-box, oracle, idealized,
      simplified, mock, sandbox, laboratory, assumes, in practice, gridworld, templated, in the wild,
      real deployment, real users, real attacker, stub, injected bugs, scripted]

  overclaiming:
    label: Overclaiming
    broader: claims
    definition: Claims, causal or general, exceed the evidence.
    questions: [abstract_claims_supported, causal_claims_justified, generalization_bounded]
    cues: [overclaiming, overclaim, overstated, overgeneralization, overreach, oversell, exceed,
      outrun, outpace, causal claim, causal language, correlational, sweeping, hype, exaggerated,
      title, extrapolate, beyond the evidence, anthropomorphic, human-level, unsupported claim,
      broad claims, strong claims, guarantee, proves, universal, superhuman, leap, unbounded]

  no-empirical-validation:
    label: No empirical validation
    broader: evidence
    definition: The proposal is never tested; the evidence is anecdote, analogy or qualitative only.
    questions: [evidence_for_claims_cited, analogies_appropriate]
    cues: [no empirical, no experiment, no evaluation, no implementation, never implemented,
      never built, untested, anecdote, anecdotal, analogy, conceptual, speculative, purely theoretical,
      no quantitative, qualitative, illustrative, prototype, position paper, thought experiment,
      opinion, screenshots, demo, hypothetical, no evidence, proposal, walkthrough, assertion,
      empirical validation, vision paper]

  selective-reporting:
    label: Selective reporting
    broader: claims
    definition: Cherry-picking, best-of results, omitted failures or spin.
    questions: [negative_results_reported, failure_cases_discussed, best_config_selection_justified]
    cues: [cherry-picked, selective, best of, best run, best result, best case, best seed, spin,
      buried, negative results, null result, downplayed, favorable, unfavorable, flattering, up to,
      only successful, failure cases, post hoc, hidden, highlights, relegated, outcome switching,
      dropped, appendix shows, peak, showcase, p-hacking, truncated axis, handpicked]

  weak-baselines:
    label: Weak baselines
    broader: design
    definition: Baselines are missing, outdated or unfairly treated.
    questions: [baselines_included, baselines_contemporary, compute_budget_vs_performance]
    cues: [baseline, strawman, straw man, unfair, no comparison, not compared, never compared,
      comparator, competitor, competing methods, untuned, rival, handicapped, head-to-head,
      existing methods, existing tools, apples, default settings, compared only, prior methods]

  confounding:
    label: Confounding
    broader: design
    definition: No ablation or control, so the factors behind the result are not isolated.
    questions: [ablation_study, alternative_explanations_discussed, scaffold_confound_addressed]
    cues: [confound, confounder, ablation, ablated, no control, control group, control condition,
      uncontrolled, isolate, disentangle, attribute, simultaneously, at once, alternative explanation,
      bundled, entangled, which component, coincide, before-after, pre-post, order effect,
      learning effect, counterbalanced, placebo, held constant, same time, reverse causation,
      cannot be separated, could explain]

  contamination:
    label: Contamination
    broader: design
    definition: Test data leaks into training, or the method is tuned on the test set.
    questions: [training_cutoff_stated, train_test_overlap_discussed,
      benchmark_contamination_addressed, held_out_test_set, temporal_leakage_addressed,
      feature_leakage_addressed, non_independence_addressed, leakage_detection_method]
    cues: [contamination, decontamination, leakage, leak, memorized, memorization, cutoff, train-test,
      overlap, held-out, holdout, pretraining, training data, predate, tuned on test, test split,
      validation split, near-duplicate, deduplication, seen during, overfitting, look-ahead,
      both sides, snooping]

  unvalidated-judge:
    label: Unvalidated judge
    broader: design
    definition: An LLM judge or the annotators are unchecked, agreement is unreported, or the
      evaluation is circular.
    questions: [human_evaluation]
    cues: [judge, LLM-as-judge, grader, annotator, rater, inter-rater, inter-annotator, agreement,
      kappa, circular, circularity, human validation, human labels, single coder, one coder,
      autorater, self-preference, ground truth, evaluator, labeler, scorer, human judgment,
      Krippendorff, LLM-generated labels, position bias]

  proxy-metric:
    label: Proxy metric
    broader: design
    definition: The metric does not measure what is claimed, or outcomes are self-reported.
    questions: [proxy_outcome_distinction, benchmark_construct_validity, multiple_metrics]
    cues: [proxy, construct validity, self-reported, self-report, perceived, surrogate, BLEU, ROUGE,
      exact match, keyword matching, string matching, lines of code, acceptance rate, stand-in,
      stands in, equated, does not measure, does not capture, metric, measured by, measured as,
      perplexity, operationalized, Likert, plausible patches, similarity, counts as]

  artifacts-unavailable:
    label: Artifacts unavailable
    broader: transparency
    definition: Code, data or models are not released.
    questions: [code_released, data_released, raw_data_available, reproduction_instructions]
    cues: [no code, not released, unreleased, proprietary, not available, unavailable, not shared,
      not public, on request, upon request, upon acceptance, repository, link, closed source, withheld,
      private, artifact, replication package, weights, coming soon, internal dataset, NDA, download,
      release, raw data, confidential]

  underspecified-setup:
    label: Underspecified setup
    broader: transparency
    definition: Model versions, prompts, hyperparameters or steps of the procedure are missing.
    questions: [model_versions_specified, prompts_provided, hyperparameters_reported,
      scaffolding_described, data_preprocessing_documented, environment_specified,
      data_collection_described, data_pipeline_documented]
    cues: [model version, snapshot, hyperparameters, temperature, not specified, unspecified,
      underspecified, undocumented, not described, not documented, prompts not, no prompts,
      learning rate, batch size, decoding, details, vague, opaque, unnamed, preprocessing,
      configuration, top-p, which version, not given, unstated, procedure, unclear how]

  no-limitations:
    label: No limitations
    broader: claims
    definition: No real discussion of limitations or threats to validity.
    questions: [limitations_section_present, threats_to_validity_specific, scope_boundaries_stated]
    cues: [limitations, threats to validity, caveat, boilerplate, weaknesses, scope boundaries,
      shortcomings, perfunctory, drawbacks, self-critique, downsides, might fail, reflection]

  sampling-bias:
    label: Sampling bias
    broader: evidence
    definition: Selection, survivorship or convenience samples, or a flawed design of a human study.
    questions: [recruitment_methods_described, demographics_reported, inclusion_exclusion_criteria,
      randomization_described, blinding_described, attrition_reported]
    cues: [selection bias, sampling bias, survivorship, convenience, self-selection, self-selected,
      volunteer, recruited, recruitment, representative, unrepresentative, response rate, attrition,
      dropout, students, demographics, opt-in, opted, snowball sample, skewed, non-random, blinding,
      unblinded, demand characteristics, Hawthorne, leading questions, respondents, population,
      most-starred, nonresponse]

  cost-unreported:
    label: Cost unreported
    broader: transparency
    definition: Cost, compute or latency is not reported.
    questions: [inference_cost_reported, compute_budget_stated]
    cues: [cost, latency, compute, GPU hours, overhead, wall-clock, runtime, token usage,
      token consumption, price, expensive, expense, energy, carbon, dollar, throughput, FLOPs,
      API calls, bill, memory footprint, efficiency, spend, affordable]

  unsystematic-review:
    label: Unsystematic review
    broader: design
    definition: A survey with no search protocol, or no assessment of the quality of its sources.
    questions: [prisma_or_structured_protocol, quality_assessment_of_sources,
      publication_bias_discussed]
    cues: [PRISMA, search strategy, search terms, search string, search protocol, systematic review,
      narrative review, quality assessment, inclusion criteria, databases, publication bias,
      surveyed, literature, primary studies, included studies, reviewed papers, risk of bias,
      laundering, uncritical, synthesis, face value, review protocol, paper selection, meta-analysis,
      survey, Google Scholar]

  reporting-errors:
    label: Reporting errors
    broader: claims
    definition: Inconsistent numbers, fabricated or wrong references, or sloppy text.
    cues: [inconsistent, inconsistency, discrepancy, typo, fabricated, hallucinated references,
      do not match, mismatch, contradict, arithmetic, sum to, add up, placeholder, mislabeled,
      duplicated, sloppy, impossible, does not exist, nonexistent, caption, grammatical, garbled,
      copy-paste, wrong, misattributed, misquoted, proofreading, bibliography, implausible]

  ethics:
    label: Ethics
    broader: transparency
    definition: No ethics review or consent, dual-use risk, or no responsible disclosure.
    questions: [irb_or_ethics_approval]
    cues: [IRB, ethics, ethical, consent, dual use, responsible disclosure, coordinated disclosure,
      misuse, privacy, personal data, anonymized, debriefed, notified, human subjects, minors,
      permission, terms of service, wellbeing, distressing, identifiable, PII, underpaid, wage,
      review board, safeguards, copyright]

  other:
    label: Other
    definition: None of the themes fits.
