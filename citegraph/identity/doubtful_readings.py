"""Citations that could not be taken apart for sure.

Their title may be cut short or be someone's name, so it must not join them to any work. A title
that is known for sure, and stands whole in such a citation, settles how to read it.
"""

from collections.abc import Container

from citegraph.identity.index import is_distinctive, letters_of
from citegraph.identity.title_parts import Title
from citegraph.text.citations import possible_titles, starts_with_venue


def known_title_in(text: str, guess: Title, known: Container[str]) -> str:
    """The longest known title in a citation, or nothing. `known` holds their `letters_of`.

    A short one must be the `guess` or hold it, as it could also be a journal's name.
    """
    guessed = letters_of(guess.text)
    found = [guess.text] if guessed in known and not guess.generic else []
    for title in possible_titles(text):
        letters = letters_of(title)
        if letters in known and not starts_with_venue(title):
            holds_guess = bool(guessed) and guessed in letters and not guess.generic
            found += [title] * (holds_guess or is_distinctive(letters))
    return max(found, key=len, default="")
