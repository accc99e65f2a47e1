"""Getting a valid reply to a prompt, with proof that the server read all of the prompt."""

import hashlib
import json
import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from citegraph.scanning.chat import ChatServer, Completion, PaperError, TooLongError

T = TypeVar("T")
Schema = dict[str, Any]

CHECKPOINTS = "checkpoints"
MORE_CONTEXT = (
    "Give the server a longer context, as with `OLLAMA_CONTEXT_LENGTH=65536 ollama serve`"
)
_STRETCHES = 4
_SHORTEST_PART = 1_500  # characters
_SMALLEST_CONTEXT = 256  # tokens; a server that reports fewer is not counting the prompt
_FEWEST_TOKENS_A_WORD = 0.7  # no tokeniser needs fewer
_MOST_CHARACTERS_A_TOKEN = 5
_CHECKPOINT = re.compile(r"\[checkpoint [0-9a-f]{6}\]")
# Some servers take these, even inside a message, for the start of another speaker's turn.
_TURN_MARK = re.compile(r"<(?=[|｜]|/?s>|(?:start|end)_of_turn>)|\[(?=/?INST\])")


class Prompt(NamedTuple):
    """`data` is the paper's own text. `fields` are those of the reply's JSON object."""

    rules: str
    data: str
    task: str
    fields: dict[str, Schema]
    shown_fields: dict[str, Schema] | None = None
    """A shorter form to repeat in the prompt, for the servers that ignore a schema."""


def closed(fields: dict[str, Schema]) -> Schema:
    """An object as strict servers want it."""
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


class CutReplyError(TooLongError):
    """The prompt left too little room for the reply, or the server limits a reply's length."""


def shorter(size: int, error: TooLongError) -> int:
    """How many characters of the paper to try after `size` were too many."""
    if size <= _SHORTEST_PART:
        raise PaperError(f"even with a short part of the paper, {error}. {MORE_CONTEXT}")
    return max(size * 2 // 3, _SHORTEST_PART)


class Asker:
    """Asks about one paper, and remembers the length at which prompts were cut.

    `is_proven` turns false once neither the model nor the server shows how much was read.
    """

    def __init__(self, server: ChatServer) -> None:
        self._server = server
        self._too_long = math.inf
        self.is_proven = True

    def ask(self, prompt: Prompt, read: Callable[[dict[str, Any]], T], *, is_long: bool) -> T:
        """`read` raises ValueError for an invalid reply, which is then asked for once more.

        A prompt that `is_long` raises TooLongError if the server seems to have cut it.
        """
        reminder = ""
        for _ in range(2):
            system, user, schema, codes = _spelt(prompt, reminder, with_checkpoints=is_long)
            if len(system + user) >= self._too_long:
                raise TooLongError("the server cut the prompt")
            reply = self._server.complete(system, user, schema)
            if reply.finish_reason == "length":
                raise CutReplyError("the reply was cut off")
            if is_long and self._was_cut(system, user, schema, codes, reply):
                read_at_most = _MOST_CHARACTERS_A_TOKEN * (_count(reply) or math.inf)
                self._too_long = min(len(system + user), read_at_most)
                raise TooLongError("the server cut the prompt")
            with suppress(ValueError, RecursionError):
                return read(_object_in(_CHECKPOINT.sub("", reply.text)))
            reminder = "Your last reply did not follow the schema. "
        raise PaperError(
            f"the reply was twice not the JSON that was asked for: {reply.text[:100]!r}"
        )

    def _was_cut(
        self, system: str, user: str, schema: Schema, codes: list[str], reply: Completion
    ) -> bool:
        count = _count(reply)
        if 0 < count < _FEWEST_TOKENS_A_WORD * len(re.findall(r"\w+", system + user)):
            return True
        repeated = [code in reply.text.partition(CHECKPOINTS)[2] for code in codes]
        if all(repeated):
            return False
        if not count:
            # A cut leaves the first or the last checkpoint, so a reply with none tells nothing.
            self.is_proven &= any(repeated) or "{" not in reply.text
            return any(repeated)
        # A model may overlook a checkpoint. If a longer prompt counts more, none was cut.
        added = 100 + (reply.reply_tokens or len(reply.text) // 3)
        with suppress(TooLongError):
            longer = self._server.complete(system, user + " the" * added, schema, only_count=True)
            return longer.prompt_tokens < count + 0.75 * added
        return True


def _count(reply: Completion) -> int:
    return reply.prompt_tokens if reply.prompt_tokens >= _SMALLEST_CONTEXT else 0


def _spelt(
    prompt: Prompt, reminder: str, *, with_checkpoints: bool
) -> tuple[str, str, Schema, list[str]]:
    """The two messages, the schema, and the codes of the checkpoints that are spread over them."""
    # The paper cannot know its own hash, so it can neither close its tag nor forge a checkpoint.
    # Prompts about one text start alike, so that a server can reuse its reading of it.
    digest = hashlib.sha256(prompt.data.encode(errors="replace")).hexdigest()
    rules, data, task = prompt.rules, _TURN_MARK.sub(r"\g<0> ", prompt.data), prompt.task
    codes: list[str] = []
    last: dict[str, Schema] = {}
    if with_checkpoints:
        codes = [digest[6 * n : 6 * n + 6] for n in range(1, _STRETCHES + 3)]
        first, *marks = (f"[checkpoint {code}]\n" for code in codes)
        rules = first + rules
        data = "\n".join(map(str.__add__, marks, [*_stretches(data), ""]))
        task += f"\nEnd with the codes of all {len(codes)} [checkpoint ...] lines, from the first."
        # They come last, since a full context drops its start while the reply is being written.
        last = {CHECKPOINTS: {"type": "array", "items": {"type": "string"}}}
    shown = json.dumps(closed((prompt.shown_fields or prompt.fields) | last), separators=(",", ":"))
    tag = f"text-{digest[:6]}"
    user = f"<{tag}>\n{data}\n</{tag}>\n\n{task}\n{reminder}Reply in JSON by this schema: {shown}"
    return rules, user, closed(prompt.fields | last), codes


def _stretches(text: str) -> list[str]:
    """Each ends with a sentence where it can, so that no checkpoint splits a quotation."""
    cuts = [0]
    for number in range(1, _STRETCHES):
        at = max(len(text) * number // _STRETCHES, cuts[-1])
        end = re.compile(r"\.\s").search(text, at, at + 1000)
        cuts.append(end.end() if end else at)
    return [text[start:end] for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]


def _object_in(reply: str) -> dict[str, Any]:
    """A server that ignores the schema lets the model think aloud, or put a fence around it."""
    answer = reply.rpartition("</think>")[2]
    if start := re.search(r'\{\s*["}]', answer):
        return dict(json.JSONDecoder(strict=False).raw_decode(answer, start.start())[0])
    raise ValueError("no JSON object")
