"""The words that a model sees: no letter case, typography or particular numbers."""

import re
import unicodedata

_QUOTES = '"`\u00b4\u00ab\u00bb\u02bc\u2018\u2019\u201a\u201b\u201c\u201d\u201e\u201f\u2039\u203a'
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_PLAIN = str.maketrans(dict.fromkeys(_QUOTES, "'") | dict.fromkeys(_DASHES, "-"))
_ENUMERATOR = re.compile(r"\( ?(?:\d{1,3}[a-z]{0,2}|[a-z]{1,2}|[ivx]+) ?\)")
_NUMBER = re.compile(r"\d+[a-z]{0,3}\b(?:(?:[/.,-]| (?=\d{3}\b))\d+[a-z]{0,3}\b)*|\d+")
_REPEATED_MARK = re.compile(r"([-'.])\1+")
_TOKEN = re.compile(r"[^\W_]+|[-',.;:()%]")
_EDGE = frozenset(".;,")


def tokens(text: str) -> list[str]:
    """Lower-case words and punctuation. Every number is "0"; "(a)" and "(1)" are left out."""
    text = text.translate(_PLAIN)
    if not text.isascii():
        # Accents, soft hyphens and zero-width characters would otherwise cut a word in two.
        parts = unicodedata.normalize("NFKD", text.upper())
        text = "".join(c for c in parts if unicodedata.category(c) not in ("Mn", "Cf"))
    text = _NUMBER.sub(" 0 ", _ENUMERATOR.sub(" ", " ".join(text.casefold().split())))
    found: list[str] = _TOKEN.findall(_REPEATED_MARK.sub(r"\1", text))
    while found and found[-1] in _EDGE:
        found.pop()
    return found[2:] if found[:2] == ["0", "."] else found


def has_words(found: list[str]) -> bool:
    return any(token.isalpha() for token in found)


def key(text: str) -> str:
    """Equal for two texts that no model can tell apart."""
    return " ".join(tokens(text))
