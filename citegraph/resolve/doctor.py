"""Trying each kind of request on works that are known to exist."""

import threading
import time
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from citegraph.progress import Progress, no_progress
from citegraph.resolve.network.client import ServiceClient, connect
from citegraph.resolve.queries import (
    Blocked,
    RequestError,
    Throttled,
    Unreachable,
)
from citegraph.resolve.services import services_in_use
from citegraph.resolve.services.common import Answers, Trial
from citegraph.settings.schema import ResolveSettings


class DoctorResult(StrEnum):
    OK = "ok"
    FAILED = "failed"
    SKIPPED = "skipped"


class DoctorFinding(NamedTuple):
    service: str
    request: str
    verdict: DoctorResult
    detail: str = ""


def examine_services(
    settings: ResolveSettings, progress: Progress = no_progress
) -> list[DoctorFinding]:
    """One finding for each kind of request, from some twenty requests. The cache is not touched."""
    clients = connect(settings)
    checks = {service.name: service.trials(settings) for service in services_in_use(settings)}
    findings: dict[str, list[DoctorFinding]] = {name: [] for name in checks}
    threads = [
        threading.Thread(
            target=findings[name].extend, args=(_examine(clients[name], own),), daemon=True
        )
        for name, own in checks.items()
    ]
    try:
        for thread in threads:
            thread.start()
        for name, thread in zip(checks, threads, strict=True):
            while thread.is_alive() and not clients[name].is_stuck:
                done = sum(map(len, findings.values()))
                progress("Trying requests", done, sum(map(len, checks.values())))
                time.sleep(0.05)
        return [
            finding
            for name, own in checks.items()
            for finding in _completed(name, own, list(findings[name]))
        ]
    finally:
        for client in clients.values():
            client.close()


def _completed(
    name: str, checks: list[Trial], findings: list[DoctorFinding]
) -> list[DoctorFinding]:
    rest = checks[len(findings) :]
    return findings + [
        DoctorFinding(name, c.request, DoctorResult.FAILED, "no reply in time") for c in rest
    ]


def _examine(client: ServiceClient, checks: list[Trial]) -> Iterator[DoctorFinding]:
    unusable = False
    for check in checks:
        if unusable:
            yield DoctorFinding(client.name, check.request, DoctorResult.SKIPPED)
            continue
        try:
            fault = _fault(check, check.kind.fetch(client, (*check.padding, *check.subjects)))
        except RequestError as error:
            fault = str(error)
            unusable = isinstance(error, Unreachable | Blocked | Throttled) or not client.heard
        remark = "; ".join(f"works only without `{part}`" for part in sorted(client.lacks))
        verdict = DoctorResult.FAILED if fault else DoctorResult.OK
        yield DoctorFinding(client.name, check.request, verdict, fault or remark)


def _fault(check: Trial, answers: Answers) -> str:
    wrong = [s.text for s in check.subjects if not check.satisfied(s, answers[s])]
    return f"no right answer for {'; '.join(wrong)}" if wrong else ""
