"""Open PDFs from arXiv, within its terms: https://info.arxiv.org/help/api/tou.html"""

from msgspec.structs import replace

from citegraph.resolve.network.client import ServiceClient
from citegraph.resolve.queries import BadReply, Blocked, RequestError, Throttled, Unreachable
from citegraph.resolve.services import arxiv
from citegraph.settings.schema import ResolveSettings

_LEAST_SECONDS = 180  # a PDF is far larger than a look-up
_PAUSES = (10, 30)
_LONGEST_WAIT = 120


class ArxivPdfs:
    """Asks on one connection, three seconds apart, and stops when arXiv keeps refusing."""

    def __init__(self, settings: ResolveSettings) -> None:
        patient = replace(settings, timeout_seconds=max(settings.timeout_seconds, _LEAST_SECONDS))
        limits = arxiv.SERVICE.limits(bool(settings.contact))
        self._client = ServiceClient(arxiv.SERVICE.name, settings.arxiv_pdf_url, limits, patient)
        self._ended = ""

    def close(self) -> None:
        self._client.close()

    def fetch(self, arxiv_id: str) -> bytes:
        """The newest version. Raises RequestError."""
        pauses = list(_PAUSES)
        while not self._ended:
            try:
                body = self._client.get(f"/{arxiv_id}", accept="application/pdf").body
            except (Blocked, Throttled, Unreachable, BadReply) as error:
                is_final = isinstance(error, Blocked) or getattr(error, "wait", 0) > _LONGEST_WAIT
                if pauses and not is_final:
                    self._client.limiter.hold(pauses.pop(0))
                elif isinstance(error, BadReply):
                    raise
                else:
                    self._ended = f"{error}; try again later"
                continue
            if not body.startswith(b"%PDF-"):
                raise BadReply("it sent another kind of file")
            return body
        raise RequestError(self._ended)
