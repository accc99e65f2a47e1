"""The file of questions that a model, or a person with a sheet, is asked about each paper."""

from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from citegraph.reading import names_as_read
from citegraph.scanning.asking import CHECKPOINTS
from citegraph.settings.yamlfile import read_yaml
from citegraph.text.cleaning import clean

BUILT_IN = Path(__file__).with_name("ai-research.yaml")
FORMAT_VERSION = 1
MOST_QUESTIONS = 200


class Question(NamedTuple):
    """`whole_paper` says that it cannot be answered from the paper's parts, one at a time."""

    category: str
    id: str
    wording: str
    whole_paper: bool = False


class Checklist(NamedTuple):
    name: str
    version: str
    questions: tuple[Question, ...]


class _Entry(Struct):
    ask: str = ""
    whole_paper: bool = False


class _File(Struct):
    format_version: Annotated[int, Meta(ge=1, le=FORMAT_VERSION)] = FORMAT_VERSION
    name: str = ""
    version: str = ""
    questions: dict[str, dict[str, _Entry | str]] = {}


def read_checklist(path: Path | None = None) -> Checklist:
    """The user's checklist, or the built-in one, which may also be asked for by its name."""
    is_built_in = path is None or (str(path) == BUILT_IN.stem and not path.is_file())
    file = read_yaml(path if path and not is_built_in else BUILT_IN)
    written = file.convert(_File)
    for key in ("name", "version"):
        if not clean(getattr(written, key)):
            file.fail("this is needed, since each scan records which checklist it answers", key)
    if not 0 < sum(map(len, written.questions.values())) <= MOST_QUESTIONS:
        file.fail(f"give 1 to {MOST_QUESTIONS} questions, each under its category", "questions")
    questions: dict[str, Question] = {}
    for category, own in written.questions.items():
        for name, given in own.items():
            entry = _Entry(given) if isinstance(given, str) else given
            place = ("questions", category, name)
            names = names_as_read(category, name)
            if not names or names[1] == CHECKPOINTS:
                file.fail("this id or its category means something else in a scan", *place)
            if names[1] in questions:
                file.fail("another question has this id", *place)
            if not clean(entry.ask):
                file.fail("the wording of the question is missing", *place)
            questions[names[1]] = Question(*names, clean(entry.ask), entry.whole_paper)
    return Checklist(clean(written.name), clean(written.version), tuple(questions.values()))
