# Words that tell a reader nothing about a community. Plurals are matched too.

# These end a phrase, and are never part of a label.
filler: >
  a about above across after against all almost alone along also am among an and any are around as at
  be because been before behind being below best better between beyond both but by
  can cannot can't could did do does doesn't doing don't down during each either enough even ever
  every far few first for from further get go good great had has have he her here his how i if in
  inside into is isn't it it's its just know less let let's like make makes making many may me meet
  might more most much must my need never new next no non not novel now of off on once one only onto
  or other our out over own per really second shall she should so some still such than that the
  their them then there these they think this those three through thy to too toward towards two
  under until up upon us use used using versus very via vs was way we well were what when where
  whether which while who whom whose why will with within without would yet you your
  al et arxiv preprint proceedings workshop conference journal volume part version edition
  large large-scale llm llm's llm-based llm-powered llm-driven lm based powered driven
  accelerating achieving adapting addressing advancing analysing analyzing applying assessing
  augmenting automating balancing benchmarking boosting breaking bridging building characterizing combining
  comparing creating defending demystifying designing detecting developing discovering eliciting
  empowering enabling enhancing estimating evaluating examining explaining exploiting exploring
  extending extracting finding generating harnessing identifying improving incentivizing
  introducing investigating leveraging measuring mitigating navigating optimizing predicting
  quantifying reducing rethinking revealing revisiting solving studying surveying teaching
  uncovering unleashing unlocking unveiling
  actually advanced comprehensive effective empirical enhanced improve improved recent simple systematic
  unified various elicit enable help lead matter
  advance approach case challenge direction effect future impact insight introduction investigation
  lesson method opportunity overview paper perspective report result role study survey technical
  technique

# These can be part of a phrase, but a phrase needs a word that is on neither list.
common: >
  ability accurate adaptive agent ai algorithm analysis application artificial assessment automated
  automatic benchmark big capability comparison data dataset deep design efficient evaluation fast
  foundation framework general generation generative high human information intelligence language
  learner learning machine model modeling modelling natural network neural open open-source
  performance practical pre-trained pretrained problem process processing quality real real-world
  research review robust scalable scale small system task text tool training understanding work
  attack defense defence detection detector environment feature issue optimization prompt prompting
  representation robustness search solution strategy automation assistant

# In these pairs, neither word shows the sub-field that it shows alone.
other_meanings: >
  hate speech, free speech, of speech, catastrophic forgetting, inductive bias,
  code editing, image editing, fault injection, sql injection,
  knowledge injection

# The names that researchers give to sub-fields, each with the words and pairs of words that show it
# in a title. Write them in lower case, with a space for a hyphen.
subfields:
  Reasoning: reasoning, reasoner, of thought, cot, step by, self consistency, rationale
  Mathematical reasoning: math, mathematical, mathematics, word problem, theorem, arithmetic, olympiad
  Code generation: code generation, program synthesis, coding, code completion, code model, code llm, programming, of code, for code, on code, humaneval, code language
  Software engineering: software, repository, bug, program repair, swe, fault localization, issue resolution, issue resolving, github, unit test, test generation, code review, debugging
  Code translation: code translation, transpilation, program translation, transcompiler, to rust
  Text-to-SQL: sql, nl2sql, text2sql, schema linking, database
  Agents: agent, agentic, autonomous
  Multi-agent systems: multi agent, multiagent, debate, society
  Tool use: tool, toolformer, api, function calling, mcp, context protocol
  Web and computer agents: web agent, gui, computer use, web navigation, browser
  Robotics and embodied AI: robot, robotic, embodied, manipulation, minecraft, navigation
  Planning: planning, planner, tree search
  Reinforcement learning: reinforcement, rl, policy optimization, policy gradient, q learning
  Foundation models: foundation model, foundation language, technical report, model card, system card
  Alignment: ai alignment, alignment problem, for alignment, self alignment, model alignment, llm alignment, lm alignment, aligning, value alignment, constitutional, rlhf, human feedback, ai feedback, preference, reward model, dpo
  Instruction tuning: instruction, instruct, instructional
  Fine-tuning: fine tuning, finetuning, lora, low rank, adapter, parameter efficient, prompt tuning
  Continual learning: continual, lifelong, catastrophic forgetting
  Prompting: in context, few shot, zero shot, prompt engineering, prompting, demonstration
  Pre-training: pre training, pretraining, pre trained, pretrained, corpus, corpora, self supervised, training data
  Scaling: scaling, emergent, compute optimal, trillion, billion
  Model architectures: attention, state space, mamba, of expert, recurrent, architecture, convolutional, positional, normalization
  Efficient inference: quantization, pruning, distillation, compression, speculative, kv cache, serving, sparsity
  Long contexts: long context, context window, context length, long range, long sequence
  Retrieval: retrieval, retriever, rag, search engine, reranking, passage
  Question answering: question answering, qa, reading comprehension, open domain
  Hallucination: hallucination, factuality, factual, truthful, truthfulness, faithfulness, fact checking
  Uncertainty: uncertainty, calibration, calibrated, confidence, conformal
  Evaluation: leaderboard, arena, judge, evaluator, human evaluation, evaluation metric, meta evaluation
  Data contamination: contamination, contaminated, decontamination, test set
  Multilingual NLP: multilingual, cross lingual, machine translation, low resource
  Summarisation: summarization, summarisation, summary, summarize
  Dialogue: dialogue, dialog, conversational, chatbot, conversation
  Vision and language: multimodal, multi modal, vision language, visual, vlm, mllm, video, clip
  Computer vision: object detection, segmentation, image classification, image recognition, imagenet, vision transformer
  Image generation: diffusion, to image, image generation, gan, image synthesis
  Speech and audio: speech, audio, voice, asr
  Graph learning: graph, gnn
  Medicine: medical, clinical, healthcare, biomedical, health, patient, medicine
  AI for science: scientific, protein, molecular, molecule, chemistry, drug
  Recommendation: recommendation, recommender
  Education: education, educational, student, tutoring, classroom
  Developer productivity: productivity, developer, copilot, pair programmer, pair programming
  Jailbreaks: jailbreak, jailbreaking, jailbroken, red teaming, red team, adversarial prompt, refusal
  Prompt injection: injection, hijacking, hijack
  Adversarial robustness: adversarial attack, adversarial example, adversarial robustness, adversarial training, adversarially, perturbation, certified
  Backdoors and poisoning: backdoor, backdoored, poisoning, poison, poisoned, trojan, sleeper
  Safety training: safety alignment, safety training, harmless, harmlessness, harmful, guardrail, safeguard, safety fine
  Deception and scheming: deception, deceptive, scheming, sandbagging, lie, lying, faking, sycophancy, sycophantic, misalignment
  Reward hacking: reward hacking, overoptimization, specification gaming, reward tampering, misgeneralization, misspecification
  Oversight and control: oversight, ai control, to strong, monitoring, monitor
  Risks and governance: governance, regulation, catastrophic, existential, dangerous capability, frontier, ai risk, misuse, safety case
  Values and ethics: moral, morality, ethical, ethics, human value, cultural
  Bias and fairness: bias, biases, fairness, stereotype, debiasing, gender, racial
  Toxicity: toxicity, toxic, hate, hate speech, detoxification, detoxifying, offensive, abusive, content moderation
  Misinformation: misinformation, disinformation, fake news, propaganda, deepfake
  Interpretability: interpretability, interpretable, interpreting, mechanistic, circuit, sparse autoencoder, neuron, probing, probe, superposition, steering, activation, grokking, explainability, explainable
  Model editing: editing, edit
  Unlearning: unlearning, forgetting, erasing, erasure
  Privacy: privacy, private, membership inference, memorization, pii, extraction attack
  Differential privacy: differential privacy, differentially, dp
  Federated learning: federated
  Watermarking: watermark, watermarking, watermarked, fingerprint, fingerprinting
  Copyright: copyright, copyrighted, intellectual property
  Detecting generated text: machine generated, ai generated, text detection
  Software security: vulnerability, malware, cybersecurity, cyber, secure code, fuzzing, penetration, phishing
  Research methods: reproducibility, replication, peer review, statistical, preregistration
