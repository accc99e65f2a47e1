"""The answers that a lock or a cache holds under a title or an id as it was read earlier."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from citegraph.model.evidence import Evidence, Lookup, Question
from citegraph.store.migrations.readings import readings_of
from citegraph.text.folding import fold_words
from citegraph.text.ids import find_keys, parse_key
from citegraph.text.markup import plain_text
from citegraph.text.titles import title_key

_NOT_ASKED = Lookup()
_CLASS_AND_NUMBER = re.compile(r"[a-z-]{4}(?:\.[\w-]+)?/[0-9]{4}\.[0-9]{4}")  # 0.1.0 saw no id here


def earlier_titles(question: Question, key: str) -> list[str]:
    """The other normal forms under which the title with this key may have been searched for."""
    forms = (
        dict.fromkeys(" ".join(fold_words(one.title)) for one in readings_of(text))
        for text in dict.fromkeys(cited.title for cited in question.written)
        if key in " ".join(fold_words(plain_text(text))) or key == title_key(text)
    )
    return [title for title in dict.fromkeys(chain(*forms)) if title not in ("", key)]


def with_earlier_names(
    locked: Evidence, questions: Sequence[Question], *, frozen: bool
) -> Evidence:
    """The lock, with an answer for each title or id that it holds only as it was read earlier.

    That was another search, so unless the build is `frozen` its answer is not the last word.
    """
    titles = [{title_key(cited.title) for cited in one.descriptions} - {""} for one in questions]
    asked = set().union(*titles)
    ids = {key for question in questions for key in question.ids}
    respelt = {parse_key(key) for key in locked.by_id.keys() - ids}
    added = Evidence()
    for question, own in zip(questions, titles, strict=True):
        for key in sorted(own - locked.by_title.keys()):
            # A line that another work's title uses today says nothing about this one.
            lines = [
                locked.by_title[title]
                for title in earlier_titles(question, key)
                if title in locked.by_title and (title in own or title not in asked)
            ]
            if lines:
                entries = tuple(dict.fromkeys(entry for line in lines for entry in line.entries))
                complete = frozen and all(line.complete for line in lines)
                added.by_title[key] = Lookup(entries, complete, min(line.asked for line in lines))
        for key in question.ids:
            if key not in locked.by_id and (key in respelt or key in _easily_missed_ids(question)):
                added.by_id[key] = _NOT_ASKED
    return added | locked


def newly_read(questions: Sequence[Question], *, from_lists: bool) -> Evidence:
    """The titles and ids that the release of an older lock may not have seen, each as not asked.

    It may have found no title in a whole citation, and other entries in a paper's reference list.
    """
    unseen = Evidence()
    for question in questions:
        bare = {" ".join(fold_words(plain_text(cited.title))) for cited in question.written}
        titles = {title_key(cited.title) for cited in question.descriptions}
        unseen.by_title.update(dict.fromkeys(titles if from_lists else titles - bare, _NOT_ASKED))
        unseen.by_id.update(dict.fromkeys(question.ids if from_lists else (), _NOT_ASKED))
    return unseen


def _easily_missed_ids(question: Question) -> Iterator[str]:
    for cited in question.written:
        yield from find_keys(cited.title)
        for text in (cited.arxiv_id, cited.url):
            yield from find_keys(text) if _CLASS_AND_NUMBER.search(text) else ()
