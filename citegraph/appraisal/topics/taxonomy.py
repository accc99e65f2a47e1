"""The built-in topics, and a user's file that extends or replaces them."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from citegraph.appraisal.topics.words import spell_out, split_parts, split_terms
from citegraph.settings.yamlfile import YamlFile, parse_yaml, read_yaml
from citegraph.text.english import did_you_mean

Terms = tuple[str, ...]
"""As written: each entry may hold several terms."""

BUILT_IN = files(__package__) / "topics.yaml"

_RULES = ("sure", "terms", "hints")
_PHRASES = ("ignore", "unless")
_ID = re.compile(r"\w[\w.-]*")
_MAX_DEPTH = 20


class TopicDefinition(msgspec.Struct, frozen=True):
    """One topic. `drop` takes terms away from the built-in topic of the same id."""

    label: str = ""
    definition: str = ""
    parent: str | None = None
    sure: Terms = ()
    terms: Terms = ()
    hints: Terms = ()
    ignore: Terms = ()
    unless: Terms = ()
    drop: Terms = ()
    engagement: str | None = None
    background: bool | None = None


class TopicTaxonomy(msgspec.Struct, frozen=True):
    format_version: Literal[1] = 1
    replace: bool = False
    remove: Terms = ()
    lists: dict[str, Terms] = {}
    topics: dict[str, TopicDefinition] = {}

    def lineage(self, topic: str) -> tuple[str, ...]:
        """The topic, then its ancestors."""
        lineage = [topic]
        while (parent := self.topics[lineage[-1]].parent) and len(lineage) <= _MAX_DEPTH:
            lineage.append(parent)
        return tuple(lineage)


def load_taxonomy(path: Path | None) -> TopicTaxonomy:
    """The topics in force. Raises `SettingsError`, naming the line, if the file has a mistake."""
    text = BUILT_IN.read_text(encoding="utf-8")
    built_in = parse_yaml(text, Path("topics.yaml")).convert(TopicTaxonomy)
    return built_in if path is None else _UserFile(read_yaml(path)).applied_to(built_in)


def _former_terms(topic: str) -> list[str]:
    from citegraph.store.migrations.topic_terms import former_terms

    return split_terms(former_terms(topic))


def _without_moved_terms(
    topics: dict[str, TopicDefinition], parent: str, drop: Terms
) -> dict[str, TopicDefinition]:
    """Dropping `rlhf` from `alignment` still works now that its sub-topic has that term."""
    moved = set(split_terms(drop)).intersection(_former_terms(parent)) if drop else set()
    return {
        topic: replace(
            definition,
            **{
                key: tuple(t for t in split_terms(getattr(definition, key)) if t not in moved)
                for key in _RULES
            },
        )
        for topic, definition in topics.items()
        if moved and definition.parent == parent
    }


class _UserFile:
    def __init__(self, file: YamlFile) -> None:
        self._file = file
        self._own = file.convert(TopicTaxonomy)

    def applied_to(self, built_in: TopicTaxonomy) -> TopicTaxonomy:
        lists = dict(built_in.lists)
        for name, phrases in self._own.lists.items():
            self._check_terms(phrases, None, "lists", name)
            lists[name] = phrases if self._own.replace else lists.get(name, ()) + phrases
        topics = {} if self._own.replace else self._without_removed(built_in)
        for topic, own in self._own.topics.items():
            self._check_topic(topic, own, lists)
            topics |= _without_moved_terms(topics, topic, own.drop)
            topics[topic] = self._extended(topic, topics.get(topic, TopicDefinition()), own)
        taxonomy = TopicTaxonomy(lists=lists, topics=topics)
        self._check_family(taxonomy)
        return taxonomy

    def _without_removed(self, built_in: TopicTaxonomy) -> dict[str, TopicDefinition]:
        removed = split_terms(self._own.remove)
        for topic in removed:
            if topic not in built_in.topics:
                advice = did_you_mean(topic, built_in.topics)
                self._file.fail(f"there is no built-in topic `{topic}`.{advice}", "remove")
        return {
            topic: definition
            for topic, definition in built_in.topics.items()
            if set(built_in.lineage(topic)).isdisjoint(removed)
        }

    def _extended(self, topic: str, base: TopicDefinition, own: TopicDefinition) -> TopicDefinition:
        inherited = {key: split_terms(getattr(base, key)) for key in (*_RULES, *_PHRASES)}
        known = [term for terms in inherited.values() for term in terms]
        dropped = split_terms(own.drop)
        for term in dropped:
            if term not in known and term not in _former_terms(topic):
                message = f"`{topic}` has no built-in term `{term}`.{did_you_mean(term, known)}"
                self._file.fail(message, "topics", topic, "drop")
        return replace(
            base,
            label=own.label or base.label,
            definition=own.definition or base.definition,
            parent=base.parent if own.parent is None else own.parent,
            engagement=base.engagement if own.engagement is None else own.engagement,
            background=base.background if own.background is None else own.background,
            **{
                key: (*(term for term in terms if term not in dropped), *getattr(own, key))
                for key, terms in inherited.items()
            },
        )

    def _check_topic(self, topic: str, own: TopicDefinition, lists: dict[str, Terms]) -> None:
        if not _ID.fullmatch(topic) or topic != topic.lower():
            message = f"`{topic}` cannot be an id. Use lower-case letters, digits and hyphens."
            self._file.fail(message, "topics", topic)
        for key in _RULES:
            self._check_terms(getattr(own, key), lists, "topics", topic, key)
        for key in _PHRASES:
            self._check_terms(getattr(own, key), None, "topics", topic, key)

    def _check_terms(self, terms: Terms, lists: dict[str, Terms] | None, *place: str) -> None:
        """Without `lists`, only plain phrases may stand here."""
        for term in split_terms(terms):
            parts = split_parts(term)
            if lists is None and (len(parts) > 1 or term.startswith("$")):
                self._file.fail(f"`{term}`: only phrases can stand here, without + or $.", *place)
            for part in parts:
                if lists is not None and part.startswith("$"):
                    if part[1:] not in lists:
                        advice = did_you_mean(part, [f"${name}" for name in lists])
                        self._file.fail(f"there is no list `{part}`.{advice}", *place)
                    continue
                try:
                    spell_out(part)
                except ValueError as error:
                    self._file.fail(f"`{term}`: {error}.", *place)

    def _check_family(self, taxonomy: TopicTaxonomy) -> None:
        for topic, own in self._own.topics.items():
            if own.parent and own.parent not in taxonomy.topics:
                advice = did_you_mean(own.parent, taxonomy.topics)
                self._file.fail(
                    f"there is no topic `{own.parent}`.{advice}", "topics", topic, "parent"
                )
        for topic in self._own.topics:
            if len(taxonomy.lineage(topic)) > _MAX_DEPTH:
                message = f"its parents go round in a circle, or deeper than {_MAX_DEPTH} levels."
                self._file.fail(message, "topics", topic, "parent")
