"""The kinds of line that surround a title on a paper's first page: banners, names and addresses."""

import re
import unicodedata
from functools import cached_property

from citegraph.text.folding import fold_words
from citegraph.text.names import is_company, is_organisation

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(?i)\(?(?:\w+:? )?(?:[0-9]{{1,2}} )?{_MONTH} (?:[0-9]{{1,2}}(?:\w\w)?,? )?[0-9]{{4}}\)?"
    r"|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}"
)
_KIND_OF_ARTICLE = re.compile(
    r"(?i)(?:(?:original|research|review|regular|full|short|brief|length|special|technical|invited"
    r"|open|access|articles?|papers?|reports?|letters?|communications?|survey|editorial|issue|and"
    r"|perspectives?|commentary|opinion|analysis|investigation|contribution|working|discussion"
    r"|preprint|a|draft|version|manuscript|accepted|author|case|study|systematic|methods?|white"
    r"|methodology|notes?|resource|check for updates|crossmark|sciencedirect|elsevier|springer"
    r"|wiley|mdpi|ieee|acm|plos|one|nature|science|scientific|frontiers|series|type)\b\W*)+"
)
_BANNER = re.compile(
    r"(?i)https?:|www\.|\bdoi\b[.: ]|\b10\.[0-9]{4,}/|arxiv: ?[0-9a-z]|[©⃝]|\b(?:e-?)?is[sb]n\b"
    r"|\bvol(?:ume|\.)?[ :.(]+[0-9x]|\bno\. ?[0-9x]|\bpp\. ?[0-9]|\bpages? [0-9]"
    r"|[0-9] ?\((?:19|20)[0-9]{2}\)|\((?:19|20)[0-9]{2}\),? [0-9]"
    r"|\b(?:19|20)[0-9]{2}[;,] ?[0-9]+[,:(]"
    r"|all rights reserved|creative commons|contents lists|journal homepage|latex class"
    r"|^\W*(?:preprint\b|under (?:\w+ )?review|published\b|accepted\b|submitted\b"
    rf"|received[: ]+(?:[0-9]|{_MONTH} )|revised\b|to appear|to be (?:published|presented)"
    r"|presented at|cite this"
    r"|appear(?:ed|s|ing) (?:in|at)|proceedings of|available online|copyright(?: [0-9(]|:)"
    r"|citation:|to cite|downloaded|licen[cs]ed? |(?:academic |handling )?edit(?:or:|ed by)"
    r"|this (?:paper|article|work|manuscript|content|version) |digital object|typeset "
    r"|this is (?:an?|the) (?:open|pre|post|author|accepted|pdf|peer|self|final)|draft version"
    r"|date of (?:pub|cur)|work in progress|running head|manuscript (?:rec|sub)|provided proper"
    r"|(?:the )?(?:\w+ ){0,2}(?:journal|transactions|annals|bulletin) (?:of|on|für)\b"
    r"|(?:ieee|acm)(?:/acm)? \w+|frontiers in |(?:\w+ )?working paper)"
    r"|(?:[0-9](?:st|nd|rd|th)|annual|international|[0-9]{4}) (?:\S+ ){0,3}"
    r"(?:conference|workshop|symposium|meeting|congress)\b"
)
_ABSTRACT = re.compile(
    r"(?i)\W*(?:a ?b ?s ?t ?r ?a ?c ?t|a r t i c l e|article info|summary$|résumé|resumen"
    r"|zusammenfassung|摘 ?要)(?:$|\s*[.:—–-]|(?-i: [A-Z]\w* [a-z])| i ?n ?f)"
)
_FIRST_SECTION = re.compile(r"(?i)\W*(?:[1I]\W* ?)?(?:i ?ntroduction|background|contents)\W*")
_ADDRESS = re.compile(
    r"@|\b(?i:univ(?:ersi\w+|\.)|institut\w*|department|dept\.|school of|college|faculty|academy"
    r"|laborator\w+|labs?|cent(?:er|re) (?:for|of)|inc|ltd|corp(?:oration)?|gmbh|hospital"
    r"|politecnico|polytechni\w+|correspond\w+ (?:author|to)|equal contrib\w+)\b"
)
_PLACE = re.compile(
    r"\b(?:U[CK]|USA|ETH|MIT|United|Korea|New (?:York|Zealand)|Hong Kong|San|Santa|Los|Palo"
    r"|Mountain View|Tech|Research|Group|Team|AI|Cloud|Republic|Arabia|Africa)\b"
)
_ANONYMOUS = re.compile(r"(?i)anonymous\b(?: (?:\w+ )?(?:authors?|author\(s\)|submission).*)?")
_AFTER_NAME = re.compile(
    r"(?i:,? \(?(?:(?:senior|student|graduate student|life) )?(?:member|fellow), ieee\)?)"
    r"|, (?:MD|Ph\.?D|MSc?|MPH|BSc?|MA|RN|Jr)\b\.?|\([^()]{0,40}\)|\S+@\S+|\[[0-9X−-]{10,}\]"
    r"|(?<=\w) [a-h](?=,|$| ?[∗*⁎])|(?<=,)[a-h]\b"
)
_MARK = re.compile(r"(?:[^\w\s.'’,;&:?-]|[0-9α-ω¹²³º_])+")
_BETWEEN_NAMES = re.compile(r"[,;&\t]|\b(?:and|AND)\b|\s{2,}")
_NAME_WORD = re.compile(
    r"(?:[^\W\d_a-z]\.-?)+|(?:Ma?c|[DL][aei]|[OD]['’])?[^\W\d_a-z][^\W\dA-Z]*(?:-[^\W\d]+)*\.?"
    r"|[A-Z][a-z]{1,4}[A-Z][a-z]{1,4}|v[ao]n|d[aeiu]['’]?|de[lnr]|dos|l[ae]|bin|al|ter"
)
_NOT_A_NAME = re.compile(
    r"(?i)\w{3,}(?:tions?|sions?|ments?|ities|ity|ness|ics|ical|ives?|ology|ized|ised|able|ances?"
    r"|ences|als?|ory|ures?|ysis|ists?|isms?|ware|works?|ient|izers?)|\w{5,}ing"
    r"|(?:model|system|method|agent|network|language|data|survey|study|approach|review|case)s?"
)
_LINKING_WORDS = frozenset(
    fold_words(
        "a an the of for with without in on to from by via and or as at is are into through "
        "towards toward using under over between beyond across against about vs versus its their"
    )
)
_LONGEST_BYLINE = 500
_SEARCHED = 100_000  # characters of a paper, for the words that it writes in lower case


def is_banner(line: str) -> bool:
    """Whether a line is a journal's, a conference's or a repository's, and not the paper's."""
    if sum(map(str.isalpha, line)) < 2:
        return True
    return bool(_BANNER.search(line) or _KIND_OF_ARTICLE.fullmatch(line) or DATE.fullmatch(line))


def opens_abstract(line: str) -> bool:
    return bool(_ABSTRACT.match(line))


def opens_first_section(line: str) -> bool:
    return bool(_FIRST_SECTION.fullmatch(line))


def is_address(line: str) -> bool:
    return bool(_ADDRESS.search(line))


def is_linking_word(word: str) -> bool:
    return word.lower() in _LINKING_WORDS


class Bylines:
    """Tells names from the words of a title, which the paper also writes in lower case."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> frozenset[str]:
        words = set(self._text[:_SEARCHED].split())
        return frozenset(unicodedata.normalize("NFKC", word.strip(".,;:()")) for word in words)

    def is_byline(self, line: str, following: str = "") -> bool:
        if _ANONYMOUS.fullmatch(line) or self.names(line, following):
            return True
        # Names with only spaces between them cannot be told apart, but they are no title.
        words = _MARK.sub(" ", _AFTER_NAME.sub(" ", line)).replace(",", " ").split()
        if len(words) == 1:
            return is_company(words[0].lower())
        if 1 < len(words) < 6 and words[-1].lower() == "team":
            return True
        plain = [w for w in words if _is_name_word(w, line) and not self._is_common(w)]
        return len(words) > 3 and len(plain) >= 0.75 * len(words)

    def names(self, line: str, following: str = "") -> list[str]:
        """The people on a line, if it holds nothing else but their marks and addresses."""
        bare = _AFTER_NAME.sub(",", re.sub(r"^(?:[Bb]y|Authors?:) ", "", line))
        pieces = [" ".join(piece.split()) for piece in _BETWEEN_NAMES.split(_MARK.sub(",", bare))]
        pieces = [piece for piece in pieces if len(piece) > 1]
        if line[:4].isupper() and not line.isupper() and is_address(line):  # "ANN LEE, Its School"
            pieces = [piece for piece in pieces[:3] if piece.isupper() and " " in piece]
            pieces = (
                pieces if _MARK.sub("", line.partition(",")[0]).replace("and", "").isupper() else []
            )
        if (
            len(line) > _LONGEST_BYLINE
            or not pieces
            or line[0].isdigit()
            or not all(_has_shape_of_name(p, line) for p in pieces)
        ):
            return []
        words = [word for piece in pieces for word in piece.split() if len(word) > 2]
        common = sum(map(self._is_common, words))
        has_sign = bool(_MARK.search(bare) or ". " in line) or is_address(following)
        is_names = common * 3 <= len(words) or (has_sign and common * 2 <= len(words))
        if not (is_names or (has_sign and len(words) == 2 and "@" in following)):
            return []
        return [(piece.title() if piece.isupper() else piece).rstrip(".") for piece in pieces]

    def _is_common(self, word: str) -> bool:
        parts = word.lower().split("-")
        return any(
            len(part) > 3 and (part in self._words or _NOT_A_NAME.fullmatch(part)) for part in parts
        ) or is_linking_word(word)


def _is_name_word(word: str, line: str) -> bool:
    return bool(_NAME_WORD.fullmatch(word.title() if line.isupper() else word))


def _has_shape_of_name(piece: str, line: str) -> bool:
    words = piece.split()
    proper = [word for word in words if len(word) > 1 and word[0].isupper() and word[-1] != "."]
    return (
        len(words) > 1
        and 0 < len(proper) <= (4 if ", " in line else 3)
        and words[-1][0].isupper()
        and all(_is_name_word(word, piece) for word in words)
        and not (is_address(piece) or _PLACE.search(piece) or is_organisation(piece))
        and not is_banner(piece)
    )
