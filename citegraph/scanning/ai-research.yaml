# The questions that `citegraph scan` asks. Copy this file to make your own.
# Word each question so that yes is the good answer, and raise `version` when you change one.
# The ids are those of the public AI research survey, so that new scans compare with its scans.
format_version: 1
name: ai-research
version: 1
questions:
  artifacts:
    code_released: Does the paper say where its code can be had now? A promise is not enough.
    data_released: Is the data that it uses public, or published with the paper?
    environment_specified: Are the software and its versions named well enough to set them up again?
    reproduction_instructions: Are there steps or scripts for repeating the results?
  statistical_methodology:
    confidence_intervals_or_error_bars: Do the main results come with intervals or error bars?
    significance_tests: Where it claims a difference, does a statistical test back it?
    effect_sizes_reported: Does it say how large its effects are, and against what?
    sample_size_justified: Does it explain why its sample is large enough?
    variance_reported: Does it report the spread of results between runs or samples?
  evaluation_design:
    baselines_included: Are the results compared with other methods or a control?
    baselines_contemporary: Were those baselines strong ones when the paper was written?
    ablation_study: If the method has several parts, is the contribution of each one tested?
    multiple_metrics: Is the outcome measured in more than one way?
    human_evaluation: Where the quality of outputs needs judging, did people judge it?
    held_out_test_set: Are results reported on data that played no part in development?
    per_category_breakdown: Are results given by task or category as well as overall?
    failure_cases_discussed: Does it show or analyse cases in which the approach fails?
    negative_results_reported: Does it report things that were tried and did not work?
  claims_and_evidence:
    abstract_claims_supported:
      ask: Do the results bear out what the abstract says?
      whole_paper: true
    causal_claims_justified:
      ask: If it claims that one thing causes another, can its design show that?
      whole_paper: true
    generalization_bounded:
      ask: Do its conclusions stay within the models, tasks and people that were studied?
      whole_paper: true
    alternative_explanations_discussed: Does it weigh other explanations of its results?
    proxy_outcome_distinction: Does it tell apart what it measured from what that is meant to stand for?
  setup_transparency:
    model_versions_specified: If it uses existing models, does it name their exact versions?
    prompts_provided: If it prompts a model, is the wording of the prompts given?
    hyperparameters_reported: Are the settings for training or sampling given?
    scaffolding_described: If it runs an agent, are the tools and the control loop described?
    data_preprocessing_documented: Does it say how the data was filtered and prepared?
  limitations_and_scope:
    limitations_section_present: Is a section or a substantial passage given to its limitations?
    threats_to_validity_specific: Does it name threats to validity that are particular to this study?
    scope_boundaries_stated: Does it say what its results do not show?
  data_integrity:
    raw_data_available: Can others get the raw observations behind the reported figures?
    data_collection_described: Does it say how the data was gathered?
    recruitment_methods_described: If people took part, does it say how they were found?
    data_pipeline_documented: Can each step from the gathered data to the analysed data be followed?
  conflicts_of_interest:
    funding_disclosed: Does it say who paid for the work, or that nobody did?
    affiliations_disclosed: Are the authors' institutions or employers named?
    funder_independent_of_outcome: If the work was funded, has the funder nothing to gain from the result?
    financial_interests_declared: Is there a statement of competing interests, even one that declares none?
  contamination:
    training_cutoff_stated: If it tests a pretrained model on a benchmark, does it say when the training data ends?
    train_test_overlap_discussed: If it tests a pretrained model on a benchmark, does it consider overlap of training and test data?
    benchmark_contamination_addressed: If it tests a pretrained model on a benchmark, does it deal with the risk that the benchmark was public before training?
  human_studies:
    pre_registered: If it studies people, was the plan registered beforehand?
    irb_or_ethics_approval: If it studies people, does it report an ethics review?
    demographics_reported: If it studies people, does it describe who they were?
    inclusion_exclusion_criteria: If it studies people, does it say who could take part and who could not?
    randomization_described: If it assigns people to conditions, does it say how chance decided that?
    blinding_described: If it assigns people to conditions, does it say who was kept unaware of them?
    attrition_reported: If it studies people, does it say how many dropped out?
  cost_and_practicality:
    inference_cost_reported: If it runs a model, does it report the cost or time of using it?
    compute_budget_stated: If it runs experiments, does it state the computing or money spent in all?
