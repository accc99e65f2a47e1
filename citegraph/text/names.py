"""People's and organisations' names in any style: parting a list, and taking one name apart."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from citegraph.text.folding import fold_words
from citegraph.text.markup import plain_text


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# An institution's name may hold an "and", as "Centre for Ethics and Law" does.
_INSTITUTIONS = _words("""
    academies academy agency association center centre commission committee council department
    foundation institute institutes ministry office organisation organization society university
""")
_COMPANIES = _words("""
    alibaba amazon anthropic apple baidu bytedance cohere databricks deepmind deepseek eleutherai
    facebook github google huggingface ibm meta metr microsoft mistral mosaicml nist nvidia oecd
    openai qwen tencent xai
""")
_ORGANISATIONS = (
    _INSTITUTIONS
    | _COMPANIES
    | _words("""
    authors bigcode bigscience collaboration community company consortium contributors corp
    corporation government group inc initiative lab laboratory labs llc ltd parliament project
    research team union workshop
""")
)
_MORE_ORGANISATIONS = _words("""
    administration adobe ai2 ai21 aisi alliance anysphere aws board bureau cerebras coalition
    codeium cognition college developers eleuther forum gitlab gmbh huawei hugging ieee intel
    jetbrains langchain mckinsey mitre mlcommons moonshot mozilla nations owasp perplexity replit
    salesforce snowflake sourcegraph stackoverflow tabnine technologies unesco wikipedia zhipu
""")
_BODIES = _INSTITUTIONS | _words("administration board bureau centers centres")
# What stands where the authors are not known.
_NOBODY = _words("""
    al anon anonymous author authors et etal multiple na none not others specified unknown various
""")
_NO_PERSON = _ORGANISATIONS | _MORE_ORGANISATIONS | _NOBODY | {"jr", "sr"}
PARTICLES = _words("""
    al bin da das de del della delle den der di do dos du el ibn la las le les ten ter van von y zu
""")
PARTICLE = f"(?:{'|'.join(sorted(PARTICLES, reverse=True))})"  # as a pattern
_NO_GIVEN_NAMES = PARTICLES - _words("al bin do du le y")

_ET_AL = re.compile(
    r"(?:^|[ ,;])(?:et\.? ?al\b\.?(?:,? \(?[0-9]{4}\)?)?|(?:and |& )?others$|\.\.\.|…)", re.I
)
_AND = re.compile(r"(?:^| )(?:and|AND|&) ")
_COMMA_OR_AND = re.compile(r",\s*(?:and\s+)?|\s+and\s+")
# An affiliation, an address or a footnote's mark after a name holds commas that part no names.
# A nickname inside a name stays.
_BESIDE_NAME = re.compile(
    r"(?<=[^\s,;]) ?(?:\((?![A-Z][a-z]+\) [A-Z])[^()]*\)|\[[^][]*\]|<[^<>]*@[^<>]*>)"
    r"|(?<=[A-Za-z][a-z])[0-9¹²³⁴⁵⁶⁷⁸⁹*†‡]{1,2}(?:,[0-9¹²³⁴⁵⁶⁷⁸⁹*†‡]{1,2})*(?=,|;| and |$)"
)
_MAY_HAVE_ASIDE = re.compile(r"[(\[<0-9¹²³⁴⁵⁶⁷⁸⁹*†‡]")
_FAMILY_NAMES = re.compile(r"\w\w+, \w\w+,? (?:and|&) \w\w+")
_SUFFIX = re.compile(r"(?:[JS]r|II|III|IV|Inc|Ltd|LLC|PhD)\.?")
_LAST_SUFFIX = re.compile(r"[\s,]+(Jr\.?|Sr\.?|II|III|IV)$")
_INITIALS = re.compile(
    rf"(?:[^\W\d_]\.[ -]*|[^\W\d_]-(?=\w\.))+(?:[^\W\d_]|{PARTICLE}(?: {PARTICLE})?\.?)?"
    r"|[^\W\d_](?:[ -][^\W\d_])*|[A-Z]{2}\.?"
)
_JOINED_INITIALS = re.compile(r"([A-Z]\.?-?){1,3}")
_LEADING_PARTICLES = re.compile(rf"(?:{PARTICLE} )+", re.I)
_USUAL_NAME = re.compile(r"([A-Z][a-z]*)\.? ([A-Z][a-z]+)")
_NAME_ENDING = re.compile(
    r",? (?:et\.? al\b|and others|and colleagues).*|\(.*|,? (?:Jr|Sr|I{2,3})\.?$"
)
_TRAILING_INITIALS = re.compile(r"(.*[a-zß-ÿ]\S*) ((?:[A-Z][. -]{0,2}){1,3})")
_AI_COMPANY = re.compile(r"(?:[a-z@.-]|[a-z]{2} )AI$|^AI\b")
_PHRASE = re.compile(r"\b(?:AI|(?i:and|for|of))\b|&")
_AND_OTHERS = re.compile(
    r"(?i:[ ,~]+(?:et[ ~.]*(?:al|alii|coll)\b|u\. ?a\.|(?:\+ ?|(?:and|&) )[0-9]+\b"
    r"|(?:and|&) (?:others|colleagues|co-?authors|co-?workers)\b|и др\b).*)"
    r"| ?(?:等人?|ほか)$| (?:他|외)$"
)
# An affiliation, a nickname or an address; a footnote's mark or DBLP's number; a loose accent.
_ASIDE = re.compile(
    r" ?(?:\([^()]*\)?|\[[^\[\]]*\]|<[^<>]*>|\S+@\S+\.\w+)| [\"“][^\"“”]+[\"”](?= )"
    r"|(?:(?<=[a-zß-ÿ.])| )[0-9*†‡§¶∗⋆¹²³⁴-⁹][0-9*†‡§¶∗⋆¹²³⁴-⁹, ]*$|[¨´ˆ˜ˇ¸]"
)
_NICKNAME = re.compile(r" [(\"“]([A-Z][a-z]+)[)\"”] [A-Z]")
_HONORIFIC = re.compile(
    r"^(?:(?:Dr|Prof|Professor|Mrs?|Ms|Sir)\.? )+(?=\S)"
    r"|,? Ph\.? ?D\.?$|(?<=\w \w)(?P<name>[^,]*), (?:MD|MSc|MPH|MBA|Esq\.?)$"
)
_INNER_SUFFIX = re.compile(r"([^,]+), ([JS]r\.?|II|III|IV), (.+)")
_INITIALS_AFTER_CAPITALS = re.compile(r"([^\W\d_a-z'’-]{2}[^\s,.]*) ((?:[A-Z]\.?-?){1,2})")
_INITIALS_BEFORE = re.compile(r"([A-Z]{2,3}) ([A-Z][a-z]\S*)")
_LONGEST_NAME = 500  # the patterns are slow on a page of text
_LONGEST_LINE = 20_000


class Name(NamedTuple):
    """A name as written. An organisation, or a name that cannot be split, has only `family`."""

    family: str
    given: str = ""
    suffix: str = ""


class Byline(NamedTuple):
    """`cut` means that the list ended in "et al."."""

    names: tuple[Name, ...]
    cut: bool


class Author(NamedTuple):
    """A name folded for comparison. `given` holds names or initials."""

    surname: str
    given: tuple[str, ...] = ()
    is_organisation: bool = False


def without_et_al(text: str) -> str:
    return _ET_AL.sub("", text)


def split_names(line: str, *, given_first: bool = False) -> list[str]:
    """The names in a list, each as it was written.

    `given_first` says that no name is inverted, as on arXiv, so that every comma ends a name.

    >>> split_names("Bai, Y., Jones, A. and Ndousse, K. et al.")
    ['Bai, Y.', 'Jones, A.', 'Ndousse, K.']
    """
    if given_first:
        return _COMMA_OR_AND.split(line)
    if _MAY_HAVE_ASIDE.search(line) and line.lower() not in _MORE_ORGANISATIONS:  # such as "Ai2"
        line = _BESIDE_NAME.sub("", line[:_LONGEST_LINE]) + line[_LONGEST_LINE:]
    line = without_et_al(line)
    if "/" in line and all(name.count(",") == 1 for name in line.split("/")):
        line = line.replace("/", ";")  # as German lists part inverted names
    groups = [group for group in re.split(r"[;|；、，·]", line) if group.strip()]
    names = []
    for group in groups:
        pieces = [group] if _is_one_institution(group) else _AND.split(group)
        if _FAMILY_NAMES.fullmatch(group.strip()):
            pieces = [name for piece in pieces for name in piece.split(",")]
        # Where stronger marks part the people, a lone comma parts a family name from a given one.
        inverted = len(groups) * len(pieces) > 1 and all(p.count(",") == 1 for p in pieces)
        names += [name for piece in pieces for name in _split_at_commas(piece, inverted)]
    if len(groups) == 1 and _AND.search(line) and _are_one_institution(names):
        return [line.strip(" ,")]
    return names


def with_initials_joined(parts: Sequence[str]) -> list[str]:
    """The names in a list that was cut at every comma, which left initials and "Jr." alone."""
    names: list[str] = []
    for part in parts:
        completes = (
            names and "," not in _LAST_SUFFIX.sub("", names[-1][-99:]) and _INITIALS.fullmatch(part)
        )
        if completes or (names and _SUFFIX.fullmatch(part)):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def _are_one_institution(pieces: Sequence[str]) -> bool:
    """Whether the pieces of a list are one body's name, and the rest are its lone words.

    >>> _are_one_institution(["Food", "Drug Administration"])
    True
    """
    long = [fold_words(piece) for piece in pieces if " " in piece]
    if len(long) != 1 or any(is_organisation(piece) for piece in pieces if " " not in piece):
        return False
    words = long[0]
    if " " in pieces[0]:  # "Department for Science, Innovation and Technology"
        return not _BODIES.isdisjoint(words) and not {"of", "for"}.isdisjoint(words)
    return " " in pieces[-1] and not _BODIES.isdisjoint(words[-1:])


def byline(authors: Sequence[str]) -> Byline:
    """The names split into family and given names, as reference managers want them."""
    written = [" ".join(author.split()) for author in authors]
    kept = (without_et_al(author).strip(" ,") for author in written)
    names = tuple(_split_name(plain_name(name)) for name in kept if name)
    return Byline(names, any(map(has_et_al, written)))


def has_et_al(text: str) -> bool:
    return bool(_ET_AL.search(text) or _AND_OTHERS.search(text))


def plain_name(written: str) -> str:
    """One name without markup and without what is no part of it.

    >>> [plain_name(name) for name in ("Dr. Ann Lee (MIT)", "Wen Gao 0001", "MARSH JA")]
    ['Ann Lee', 'Wen Gao', 'MARSH, J.A.']
    """
    text = plain_text(written[:_LONGEST_NAME])
    if text.lower() in _MORE_ORGANISATIONS:
        return text
    name = _ASIDE.sub("", _AND_OTHERS.sub("", text))
    name = _HONORIFIC.sub(r"\g<name>", name).strip(" ,") or text
    if inverted := _INNER_SUFFIX.fullmatch(name):
        return f"{inverted[1]}, {inverted[3]}, {inverted[2]}"
    capitals = _INITIALS_AFTER_CAPITALS.fullmatch(name) if name.isupper() else None
    if capitals and not is_organisation(name):
        return f"{capitals[1]}, " + "".join(f"{c}." for c in capitals[2] if c.isalpha())
    return name


def is_organisation(name: str) -> bool:
    words = fold_words(name)
    listed = not (_ORGANISATIONS.isdisjoint(words) and _MORE_ORGANISATIONS.isdisjoint(words))
    return listed or _is_ai_company(name)


def is_company(word: str) -> bool:
    """Whether a folded word is the name of a well-known maker of models or standards."""
    return word in _COMPANIES


@lru_cache(maxsize=1 << 17)
def parse_author(written: str) -> Author | None:
    """Read "Yuntao Bai", "Bai, Y.", "Bai Y" or "Bai et al.". None if it names nobody."""
    if usual := _USUAL_NAME.fullmatch(written):
        first, last = usual[1].lower(), usual[2].lower()
        if first not in _NO_PERSON and last not in _NO_PERSON:
            return Author(last, (first,))
    name = plain_name(written)
    if not _MORE_ORGANISATIONS.isdisjoint(words := fold_words(name)):
        return Author("".join(words), tuple(words), is_organisation=True)
    author = _read_author(name)
    if author and not author.is_organisation and (joined := _INITIALS_BEFORE.fullmatch(name)):
        return author._replace(given=(*joined[1].lower(), *author.given[1:]))  # "JA Marsh"
    if author and not author.is_organisation and (called := _NICKNAME.search(written)):
        return author._replace(given=(*author.given, called[1].lower()))
    return author


def first_surname(names: Sequence[str]) -> str:
    author = parse_author(names[0]) if names else None
    return author.surname if author else ""


def _read_author(written: str) -> Author | None:
    text = _NAME_ENDING.sub("", plain_text(written[:_LONGEST_NAME])).strip()
    words = fold_words(text)
    if _NOBODY.issuperset(words) or words == ["n", "a"]:
        return None
    if not _ORGANISATIONS.isdisjoint(words) or _is_ai_company(text):
        return Author("".join(words), tuple(words), is_organisation=True)
    family, _, rest = text.partition(",")
    if not rest and (initials := _TRAILING_INITIALS.fullmatch(text)):
        family, rest = initials[1], " ".join(initials[2])
    names = fold_words(family) if rest else words
    if not names or (rest and len(names[-1]) == 1 and names[-1].isascii()):
        names, rest = words, ""
    given = (*fold_words(rest), *names[:-1])
    return Author(names[-1], tuple(name for name in given if name not in _NO_GIVEN_NAMES))


def _is_ai_company(name: str) -> bool:
    return "AI" in name and bool(_AI_COMPANY.search(name))


def _is_one_institution(group: str) -> bool:
    before, *after = _AND.split(group)
    return bool(after) and not _INSTITUTIONS.isdisjoint(fold_words(before.rpartition(",")[2]))


def _split_at_commas(piece: str, inverted: bool) -> list[str]:
    parts = [part.strip() for part in piece.split(",") if part.strip()]
    if len(parts) == 2 and _is_one_person(parts[0], parts[1], inverted):
        return [", ".join(parts)]
    names = with_initials_joined(parts)
    # Chicago turns only the first name round: "Marsh, Tessa, Ann Lee, Bo Li".
    rest_in_full = len(names) == len(parts) > 2 and all(" " in name for name in names[2:])
    if rest_in_full and _is_inverted(names[0], names[1]):
        return [f"{names[0]}, {names[1]}", *names[2:]]
    return names


def _is_inverted(family: str, given: str) -> bool:
    return not is_organisation(family) and _is_one_person(family, given, inverted=False)


def _is_one_person(family: str, given: str, inverted: bool) -> bool:
    particles = _LEADING_PARTICLES.match(family)
    if " " in family[particles.end() if particles else 0 :]:
        return inverted and " " not in given
    first, *rest = given.split()
    return inverted or not rest or (len(first) > 2 and bool(_INITIALS.fullmatch(" ".join(rest))))


def _split_name(name: str) -> Name:
    if is_organisation(name) or _PHRASE.search(name):
        return Name(name)
    suffix = _LAST_SUFFIX.search(name)
    family, given = _family_and_given(name[: suffix.start()] if suffix else name)
    return Name(family, given, suffix[1] if suffix else "") if family and given else Name(name)


def _family_and_given(name: str) -> tuple[str, str]:
    if "," in name:
        family, _, given = name.partition(",")
        return family.strip(), given.strip()
    words = name.split()
    if len(words) > 1 and _JOINED_INITIALS.fullmatch(words[-1]) and not words[0].isupper():
        return " ".join(words[:-1]), words[-1]  # "Hubinger E", as PubMed has it
    particles = (index for index, word in enumerate(words) if index and word.islower())
    start = next(particles, len(words) - 1)
    return " ".join(words[start:]), " ".join(words[:start])
