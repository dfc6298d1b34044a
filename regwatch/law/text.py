"""What counts as the same words."""

import re
from hashlib import blake2b
from unicodedata import normalize

_PLAIN = {
    **dict.fromkeys("‘’‚‛“”„‟«»‹›ʼ′´`", "'"),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", ""),
    "…": " ",
    "⁄": "/",
    **{ligature: normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄ"},
    "µ": "μ",
    "º": "°",
}
_ORNATE = re.compile(f"[{''.join(_PLAIN)}]")
_ELLIPSIS = re.compile(r"\. ?\.(?: ?\.)+")
# A space counts only between two words, and there not when it groups the digits of one number.
_IDLE_SPACE = re.compile(r" (?:(?!\w)|(?<!\w )|(?<=\d )(?=\d{3}(?!\d)))")
# The one place where case is substance: a megawatt is not a milliwatt.
_MEGA = re.compile(r"M(?<=[\d ]M)(?=(?:Wh?|J|Pa|Hz|V|Sv|Bq|[tgl])\b)")
_JOINT = re.compile(r"[;,.](?:and|or)?$")


def normalise(text: str) -> str:
    """The text without its typography: case, spacing, and the style of quotes and dashes.

    Digits, signs, decimal marks and other punctuation are kept. The result is a key, not prose.
    """
    if not text.isascii():
        text = _ORNATE.sub(lambda found: _PLAIN[found[0]], normalize("NFC", text))
    if ".." in text or ". ." in text:
        text = _ELLIPSIS.sub(" ", text)
    text = _MEGA.sub("mega", " ".join(text.split()))
    return _IDLE_SPACE.sub("", text.lower().replace('"', "'"))


def fingerprint(text: str) -> str:
    """The key of a statement's predictions and corrections. It is stored, so it must not drift.

    An item keeps its key when it stops being the last of its list.
    """
    return blake2b(_JOINT.sub("", normalise(text)).encode(), digest_size=12).hexdigest()
