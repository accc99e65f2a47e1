"""A server that speaks chat completions. The key and the text go to its address and no other."""

import ipaddress
import json
import os
import re
import time
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgspec
import requests

from citegraph.errors import CitegraphError, UsageError
from citegraph.resolve.network import client, pacing
from citegraph.resolve.queries import RequestError, Unreachable
from citegraph.text.cleaning import clean
from citegraph.version import __version__

DEFAULT_ENDPOINT = "http://localhost:11434/v1"
KEY_VARIABLE = "CITEGRAPH_API_KEY"

_CONNECT_SECONDS = 10
_PAUSES = (2, 8, 30)
_LONGEST_PAUSE = 120
_TOO_LONG = re.compile(
    r"context[ _](?:length|size|window)|(?:prompt|input|request) (?:is )?too l", re.I
)
_NO_MODEL = re.compile(
    r"model.{0,100}(?:not[ _]found|not exist|not supported|invalid)"
    r"|(?:invalid|unknown|not a valid|no such) model",
    re.I,
)
_NO_KEY = re.compile(r"api[ _]key|insufficient_quota", re.I)


class PaperError(Exception):
    """This paper gets no scan, and the next is tried. The message says why."""


class TooLongError(PaperError):
    """The prompt does not fit the server's context."""


class ServerError(CitegraphError):
    """No paper can be scanned with this endpoint, key and model."""


class Completion(NamedTuple):
    """A count of tokens is 0 if the server did not give it."""

    text: str
    finish_reason: str
    prompt_tokens: int
    reply_tokens: int


class _Message(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Body(msgspec.Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class ChatServer:
    def __init__(self, endpoint: str | None, model: str, timeout: float) -> None:
        if not model.strip():
            raise UsageError("name the model, as your server knows it: --model NAME.")
        if endpoint is None and re.search(r"[:-]cloud$", model, re.I):
            raise UsageError(
                f"Ollama sends the text for {model} on to its own servers. If you want that, name "
                f"the endpoint yourself: --endpoint {DEFAULT_ENDPOINT}"
            )
        self.endpoint = _checked(DEFAULT_ENDPOINT if endpoint is None else endpoint)
        self.model = model
        address = urlsplit(self.endpoint)
        self.is_local = _is_loopback(address.hostname or "")
        self.is_encrypted = address.scheme == "https"
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not re.fullmatch(r"[!-~]*", self._key):
            raise UsageError(f"{KEY_VARIABLE} holds a space or another character that no key has.")
        self._timeout = timeout
        self._has_answered = False
        self._refused_options: set[str] = set()
        self._session = client.NoRedirects()
        # A proxy cannot read an encrypted request, but it could read any other.
        self._session.trust_env = self.is_encrypted and not self.is_local
        self._session.auth = lambda request: request  # or a login in .netrc would replace the key
        self._session.headers["User-Agent"] = f"citegraph/{__version__}"
        if self._key:
            self._session.headers["Authorization"] = f"Bearer {self._key}"

    def close(self) -> None:
        self._session.close()

    def _without_key(self, text: str) -> str:
        """Servers repeat a key in their errors. A very short one is only a stand-in."""
        return text.replace(self._key, "[key]") if len(self._key) > 6 else text

    def complete(
        self, system: str, user: str, schema: dict[str, Any], *, only_count: bool = False
    ) -> Completion:
        """With `only_count`, the reply is one token long. Some servers count the schema too."""
        named = {"name": "reply", "strict": True, "schema": schema}
        form = {"type": "json_schema", "json_schema": named}
        options: dict[str, Any] = {"temperature": 0, "response_format": form}
        if only_count:
            options["max_tokens"] = 1
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        while True:
            options = {k: v for k, v in options.items() if k not in self._refused_options}
            status, body = self._post({"model": self.model, "messages": messages, **options})
            if status == 200:
                self._has_answered = True
                return _completion(body)
            refused = {name for name in options if name in body}
            if status not in (400, 422) or not refused or _TOO_LONG.search(body):
                raise self._failure(status, body)
            self._refused_options |= refused

    def _post(self, request: dict[str, Any]) -> tuple[int, str]:
        """The status and the body, after waiting out a throttle or a short outage."""
        pauses = list(_PAUSES)
        while True:
            try:
                status, body, wait = self._post_once(request)
            except RequestError as error:
                if isinstance(error, Unreachable) and not self._has_answered:
                    raise ServerError(
                        f"{self.endpoint} cannot be reached ({error}). "
                        "Start the server, as with `ollama serve`, or name another by --endpoint."
                    ) from None
                if str(error) == client.LATE:
                    raise PaperError(f"{error}; allow longer with --timeout") from None
                if not pauses:
                    raise PaperError(f"the server failed: {error}") from None
                wait = 0
            else:
                is_passing = status in (408, 429) or status >= 500
                is_lasting = _TOO_LONG.search(body) or "insufficient_quota" in body
                if not is_passing or is_lasting or not pauses or wait > _LONGEST_PAUSE:
                    return status, body
            usual = pauses.pop(0)
            time.sleep((wait or usual) * pacing.SECOND)

    def _post_once(self, request: dict[str, Any]) -> tuple[int, str, float]:
        deadline = time.monotonic() + self._timeout
        try:
            with self._session.post(
                f"{self.endpoint}/chat/completions",
                json=request,
                timeout=(_CONNECT_SECONDS, self._timeout),
                stream=True,
                allow_redirects=False,
            ) as response:
                body = client.read_body(response, deadline).decode(errors="replace")
        except client.TRANSPORT_ERRORS as error:
            raise client.error_from(error) from None
        wait = client.retry_after(response.headers.get("Retry-After", ""))
        return response.status_code, self._without_key(body), wait

    def _failure(self, status: int, body: str) -> Exception:
        said = f"HTTP {status}: {self._without_key(_message_in(body))[:300]}".rstrip(": .")
        if 300 <= status < 400:
            return ServerError(
                f"{self.endpoint} redirects to another address. Neither the key nor a paper is "
                "sent on. If you trust that address, name it by --endpoint."
            )
        if status == 402 or "insufficient_quota" in body:
            return ServerError(f"the account at {self.endpoint} has no credit left ({said}).")
        # Once the key has worked, a 403 is about the text of this paper.
        may_be_key = status == 403 or (status == 400 and _NO_KEY.search(body))
        if status == 401 or (may_be_key and not self._has_answered):
            fault = "refused the key in" if self._key else "wants a key in"
            return ServerError(f"{self.endpoint} {fault} {KEY_VARIABLE} ({said}).")
        if status == 413 or _TOO_LONG.search(body):
            return TooLongError(f"the prompt was too long ({said})")
        if status in (404, 405) or (status < 429 and _NO_MODEL.search(body)):
            return ServerError(
                f"{self.endpoint} does not serve the model {self.model} ({said}). Check --model, "
                "and that --endpoint ends as the server's manual says, usually in /v1."
            )
        return PaperError(f"the server failed ({said})")


def _checked(endpoint: str) -> str:
    """The message does not repeat the address, which may hold a password."""
    endpoint = endpoint.strip().rstrip("/").removesuffix("/chat/completions")
    with suppress(ValueError):
        if re.fullmatch(r"https?://[^\s/?#@\\]+(?:/[^\s?#]*)?", endpoint):
            requests.Request("POST", endpoint).prepare()
            return endpoint
    raise UsageError(
        f"the endpoint must be an address such as {DEFAULT_ENDPOINT}, with no login or query in "
        f"it. A key goes in the environment variable {KEY_VARIABLE}."
    )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _message_in(body: str) -> str:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        error = json.loads(body)["error"]
        body = error if isinstance(error, str) else str(error["message"])
    return clean(body[:5000])


def _completion(body: str) -> Completion:
    try:
        reply = msgspec.json.decode(body, type=_Body)
        choice, usage = reply.choices[0], reply.usage or _Usage()
    except (ValueError, IndexError, RecursionError):
        said = _message_in(body)[:200]
        raise PaperError(f"the server's reply is no chat completion: {said}") from None
    if choice.message.refusal or choice.finish_reason in ("content_filter", "refusal"):
        why = clean(choice.message.refusal or "a content filter stopped it")[:200]
        raise PaperError(f"the model refused: {why}")
    counts = usage.prompt_tokens or 0, usage.completion_tokens or 0
    return Completion(choice.message.content or "", choice.finish_reason or "", *counts)
