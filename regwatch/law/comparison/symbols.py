"""Where case, a space or the style of a quote is substance, though it is typography elsewhere.

`normalise` cannot learn these, as the fingerprints that it makes are stored.
"""

import re

_SYMBOL = re.compile(
    r"(?=[.,'\"‘“’”′kKMGTP])(?:"  # spares trying each choice at every letter
    # A quotation is passed over, as it may end in a digit.
    r"(?:[‘“]|(?<![\w.,;:)%])['\"])(?:[^'\"‘“’”\n]|['’](?=s\b))*+['\"’”]?"
    r"|(?<=\d)(?:(?P<decimal>[.,](?=\d))|(?P<inches>[\"”]|''|’’|′′)|(?P<feet>['’′](?!s\b)))"
    r"|(?<![^\W\d])(?:"
    r"(?:[kKGT]i?(?P<bytes>B)(?:ps)?)"
    r"|(?P<large>[MP](?:i?B|b|bit|[Bb]ps|Wh?|Ah|J|Pa|Hz|Sv|Bq|Gy|Ω|[tgl])"
    # Without a number before them, these are more often initials.
    r"|(?:(?<=\d)|(?<=\d\s))[MP][AFHNSVms])"
    r")(?![A-Za-z]))"
)


def symbols(text: str) -> dict[int, str]:
    """By where each ends: "1,5" is not "1, 5", nor 5' the same as 5", nor MB as Mb or mb."""
    return {
        found.end(): found["large"] or found.lastgroup
        for found in _SYMBOL.finditer(text)
        if found.lastgroup
    }


def spelling(text: str) -> str:
    """All of a text's symbols, to be compared beside its normalised words."""
    return " ".join(symbols(text).values())
