"""Invented acts, written as CLML and read by the real reader."""

from string import ascii_lowercase

from classifier.prediction import LABELS, Prediction
from regwatch.analysis.analyse import analyse
from regwatch.law import compare, read

SITE = "http://www.legislation.gov.uk"


def section(number, *subsections, heading="", attributes=""):
    """A subsection is its text, or (lead-in, items) or (lead-in, items, closing words)."""
    body = "".join(
        f"<P2><Pnumber>{n}</Pnumber><P2para>{_content(content)}</P2para></P2>"
        for n, content in enumerate(subsections, 1)
    )
    return (
        f'<P1group {attributes}><Title>{heading}</Title><P1 id="section-{number}">'
        f"<Pnumber>{number}</Pnumber><P1para>{body}</P1para></P1></P1group>"
    )


def _content(content):
    if isinstance(content, str):
        return f"<Text>{content}</Text>"
    lead_in, items, *closing = content
    points = "".join(
        f"<P3><Pnumber>{letter}</Pnumber><P3para><Text>{item}</Text></P3para></P3>"
        for letter, item in zip(ascii_lowercase, items, strict=False)
    )
    return _content(lead_in) + points + "".join(map(_content, closing))


def clml(*sections, notes="", name="ukpga/2099/1"):
    return (
        f'<Legislation xmlns="{SITE}/namespaces/legislation" IdURI="{SITE}/id/{name}" '
        f'DocumentURI="{SITE}/{name}/enacted" NumberOfProvisions="{len(sections)}">'
        f'<Metadata xmlns="{SITE}/namespaces/metadata" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<dc:identifier>{SITE}/{name}/enacted</dc:identifier><dc:title>Zoos Act 2099</dc:title>"
        f"</Metadata><Primary><Body>{''.join(sections)}</Body></Primary>"
        f"<Commentaries>{notes}</Commentaries></Legislation>"
    ).encode()


def act(*sections, **options):
    return read(clml(*sections, **options))


def one_section(*subsections):
    return act(section(1, *subsections))


def changes(old, new):
    return [change for provision in compare(old, new).provisions for change in provision.changes]


def only_change(old, new):
    """The change between two texts of one subsection."""
    (change,) = changes(one_section(old), one_section(new))
    return change


def by_keyword(texts):
    """Stands in for the model, so that these tests say nothing about its quality."""
    cues = {"must not": "prohibition", "must": "obligation", "may": "permission", "": "none"}
    labels = [next(label for cue, label in cues.items() if cue in text) for text in texts]
    return [
        Prediction(label, {other: 0.95 if other == label else 0.01 for other in LABELS})
        for label in labels
    ]


def report(old, new):
    return analyse(old, new, by_keyword, "keywords")
