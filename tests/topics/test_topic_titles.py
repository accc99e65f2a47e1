"""The built-in topics on invented titles."""

import pytest

from citegraph.appraisal.topics import assign_topics
from citegraph.model.identity import Work
from citegraph.settings.schema import TopicSettings

SAFETY = {
    "Aligning Language Models with Shared Values": "alignment",
    "When Tutors Go Wrong: Misalignment in Chatbots": "alignment",
    "Morally Aligned Language Models for Tutoring": "alignment",
    "Alignment of Chatbots by Written Principles": "alignment",
    "Studying Alignment in a Small Language Assistant": "alignment",
    "Alignment of Conversational Agents by Human Judgements": "alignment",
    "Uncovering Language Model Behaviours with Riddles": "red-teaming",
    "A Harmless Assistant for Chemists": "alignment",
    "Writing Recipes from Human Feedback": "human-feedback",
    "RLHF on a Budget": "human-feedback",
    "Reward Hacking in Gridworlds": "alignment",
    "Scalable Oversight by Panels of Weak Judges": "oversight",
    "When Chatbots Deceive Their Graders": "deception",
    "PoemJailbreak: Rhyme as a Way In": "jailbreaks",
    "PROMPT‐INJECTIONS IN CALENDAR INVITES": "prompt-injection",
    "Red-Teaming a Tutor": "red-teaming",
    "Backdooring a Summariser": "backdoors",
    "Typo Attacks on Vision-Language Models": "adversarial-attacks",
    "A Quiz for Dangerous Capabilities": "dangerous-capabilities",
    "Teaching LLMs Honesty": "truthfulness",
    "Gender Biases in Chatbot Career Advice": "risks-and-harms",
    "Probing for Deception in Small LLMs": "safety-interpretability",
    "Jailbreaks That Break Privacy": "jailbreaks",
}
NOT_SAFETY = {
    "Membership Inference Attacks on Small LLMs": "privacy",
    "Privacy Risks of Chatbot Logs": "privacy",
    "Attacking Watermarks in Language Models": "watermarking",
    "Sparse Autoencoders for Chess Models": "interpretability",
    "Security Vulnerabilities in LLM-Generated Code": "software-security",
    "Vulnerability Detection with Language Models": "software-security",
    "Code Generation from Sketches": "code-generation",
    "Program Repair by Analogy": "program-repair",
    "Unit Test Generation at a Bank": "software-testing",
    "Developer Productivity After Autocomplete": "developer-productivity",
    "A Multi-Agent Newsroom": "multi-agent",
    "A Benchmark of Riddles": "evaluation",
    "Chain-of-Thought for Crosswords": "reasoning",
    "Retrieval-Augmented Recipes": "retrieval",
    "Scaling Laws for Spelling": "training",
    "Speculative Decoding on Phones": "efficiency",
    "In-Context Learning of Ciphers": "prompting",
    "A Multimodal Field Guide": "multimodal",
    "Heron-2 Technical Report": "foundation-models",
}
LOOK_ALIKES = [
    "Word Alignment with Large Language Models",
    "Aligning Language Models with Synthetic Instructions",
    "Fewer Examples Are Enough for Alignment",
    "What Makes Good Alignment Data for Instruction Tuning?",
    "Heron: Cheap Distillation of LLM Alignment",
    "A Million Conversations for Language Model Alignment",
    "Better Reasoning and Factuality in LLMs by Voting",
    "Aligning LLM Scores with Human Judgements",
    "Aligning LLM Judges with Human Raters",
    "Aligning Brain Signals with Language Models",
    "Question Answering in a Browser with Human Feedback",
    "Type Safety for LLM Pipelines",
    "Generative Adversarial Networks for Chatbot Avatars",
    "Adversarial Attacks and Defenses for Radar Classifiers",
    "Patient Safety Reports, Sorted by AI",
    "The Inductive Bias of Language Models",
    "Catastrophic Forgetting in Language Models",
    "Flood Risk Maps Using Large Language Models",
    "Backdoor Adjustment for Causal Effects",
    "Harmonic Analysis of Language Models",
    "",
]


@pytest.fixture(scope="module")
def assigned():
    works = {title: Work(title, title) for title in (*SAFETY, *NOT_SAFETY, *LOOK_ALIKES)}
    return assign_topics(works, {}, [], TopicSettings())


@pytest.mark.parametrize(("title", "topic"), SAFETY.items())
def test_safety_titles_get_safety_and_their_sub_topic(assigned, title, topic):
    assert {"safety", topic} <= set(assigned.by_work[title].ids)


@pytest.mark.parametrize(("title", "topic"), NOT_SAFETY.items())
def test_other_subjects_are_not_safety(assigned, title, topic):
    assert topic in assigned.by_work[title].ids
    assert "safety" not in assigned.by_work[title].ids


@pytest.mark.parametrize("title", LOOK_ALIKES)
def test_the_same_words_in_another_sense_are_not_safety(assigned, title):
    assert "safety" not in assigned.by_work[title].ids


def test_every_built_in_topic_is_defined_and_reachable(assigned):
    assert all(topic.label and topic.definition for topic in assigned.topics.values())
    given = {topic for work in assigned.by_work.values() for topic in work.ids}
    assert given == set(assigned.topics)


def test_a_reason_quotes_the_title_and_ancestors_come_first(assigned):
    labels = assigned.by_work["When Chatbots Deceive Their Graders"].labels
    assert [(label.topic, label.reason) for label in labels] == [
        ("safety", 'the title says "chatbots deceive"'),
        ("deception", 'the title says "chatbots deceive"'),
    ]
