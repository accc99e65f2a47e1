"""From a name as it was typed, such as a topic's or a measure's, to the one that was meant."""

import difflib
import textwrap
from collections.abc import Collection

from citegraph.errors import UsageError

_MOST_NAMES_LISTED = 60


def known_name(kind: str, written: str, names: Collection[str]) -> str:
    """The name that was meant, whatever its case and separators, or an error with a suggestion."""
    if written in names:
        return written
    by_form = {_loose(name): name for name in names}
    if _loose(written) in by_form:
        return by_form[_loose(written)]
    raise UsageError(f"There is no {kind} '{written}'.{_advice(kind, _loose(written), by_form)}")


def _advice(kind: str, written: str, by_form: dict[str, str]) -> str:
    if not by_form:
        return f" This build has no {kind}s."
    close = [form for form in by_form if len(written) > 2 and written in form][:3]
    close = close or difflib.get_close_matches(written, by_form, n=1)
    guess = " or ".join(f"'{by_form[form]}'" for form in close)
    listed = f"The {kind}s are: {_listing(sorted(by_form.values()))}."
    lines = textwrap.wrap(listed, break_on_hyphens=False)
    return "\n".join([f" Did you mean {guess}?" if guess else "", *lines])


def _listing(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES_LISTED
    return ", ".join(names[:_MOST_NAMES_LISTED]) + (f" and {more} more" if more > 0 else "")


def _loose(name: str) -> str:
    return "-".join(name.casefold().replace("_", " ").replace("-", " ").split())
