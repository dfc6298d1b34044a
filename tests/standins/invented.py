"""Small invented acts in the real formats, as many as a test needs."""

from datetime import date, timedelta
from xml.sax.saxutils import escape

SITE = "http://www.legislation.gov.uk"


def invented(act, count):
    """`count` versions by name, oldest first. Each adds a duty and shortens a deadline."""
    days = [date(2020, 1, 1) + timedelta(days=7 * n) for n in range(1, count)]
    if act[0].isdigit():
        names = [act, *(f"0{act[1:]}-{day:%Y%m%d}" for day in days)]
    else:
        names = ["enacted", *map(str, days)]
    return {name: text(act, name, duties(n)) for n, name in enumerate(names)}


def duties(n):
    return [
        f"A keeper shall report an escaped animal within {900 - n} days.",
        *(f"A keeper shall enter each animal of class {k} in the register." for k in range(n + 1)),
    ]


def text(act, version, sentences, **options):
    """Formex or CLML, with one provision for each sentence."""
    return (formex if act[0].isdigit() else clml)(act, version, sentences, **options)


def formex(act, version, sentences, amended_by="", repealed_by=""):
    title = f"<TITLE><TI><P>Regulation (EU) {act[1:5]}/{int(act[6:10])} on zoos</P></TI></TITLE>"
    articles = [
        f'<ARTICLE IDENTIFIER="{n:03}"><TI.ART>Article {n}</TI.ART>'
        f"<ALINEA>{escape(words)}</ALINEA></ARTICLE>"
        for n, words in enumerate(sentences, 1)
    ]
    if amended_by:
        articles[-1] = (
            f'<?CLG.MDFO ID="O1" IDREF="C1" ACTION="INSERTED" LEVEL="STRUCTURE" '
            f'ACTIVE.DOC="{amended_by}" ACTIVE.LOC="AR:1"?>{articles[-1]}'
            '<?CLG.MDFC ID="C1" IDREF="O1"?>'
        )
    terms = f"{title}<ENACTING.TERMS>{''.join(articles)}</ENACTING.TERMS>"
    if version == act:
        return (
            '<ACT><BIB.INSTANCE><DATE ISO="20191202">20191202</DATE><LG.DOC>EN</LG.DOC>'
            f'<NO.DOC FORMAT="YN" TYPE="OJ"><NO.CURRENT>{int(act[6:10])}</NO.CURRENT>'
            f"<YEAR>{act[1:5]}</YEAR><COM>EU</COM></NO.DOC></BIB.INSTANCE>{terms}</ACT>"
        ).encode()
    end = f'END="REPEALED" SOURCE.END="{repealed_by}"' if repealed_by else 'END="NONE"'
    return (
        f'<CONS.ACT><INFO.CONSLEG CONSLEG.REF="{act[1:]}" START.DATE="{version[-8:]}" {end}/>'
        f"<CONS.DOC><FAM.COMP><BIB.DATA><NO.CELEX>{act}</NO.CELEX>{title}</BIB.DATA></FAM.COMP>"
        f"{terms}</CONS.DOC></CONS.ACT>"
    ).encode()


def xhtml(act, version, sentences):
    """A consolidation; `version` must be dated."""
    day = f"{version[-2:]}.{version[-4:-2]}.{version[-8:-4]}"
    articles = "".join(
        f'<div class="eli-subdivision" id="art_{n}"><p class="title-article-norm">Article {n}</p>'
        f'<p class="norm">{escape(words)}</p></div>'
        for n, words in enumerate(sentences, 1)
    )
    return (
        '<html xmlns="http://www.w3.org/1999/xhtml"><head>'
        '<meta http-equiv="Content-Type" content="text/html; charset=utf-8"/>'
        f"<title>Consolidated TEXT: {act} — EN — {day}</title></head><body>"
        f'<p class="reference">0{act[1:]} — EN — {day} — 001.001</p>'
        f'<p class="title-doc-first">Regulation on zoos</p>{articles}</body></html>'
    ).encode()


def clml(act, version, sentences, title="Zoos Act"):
    """With no sentences, it is what the service sends for an item that is PDF only."""
    sections = "".join(
        f'<P1group><Title>Duty {n}</Title><P1 id="section-{n}"><Pnumber>{n}</Pnumber>'
        f"<P1para><Text>{escape(words)}</Text></P1para></P1></P1group>"
        for n, words in enumerate(sentences, 1)
    )
    revised = version[0].isdigit()
    uri = f"{SITE}/{act}/{version}"
    return (
        f'<Legislation xmlns="{SITE}/namespaces/legislation" DocumentURI="{uri}" '
        f'IdURI="{SITE}/id/{act}" NumberOfProvisions="{len(sentences)}">'
        '<ukm:Metadata xmlns:dc="http://purl.org/dc/elements/1.1/" '
        'xmlns:dct="http://purl.org/dc/terms/" xmlns:atom="http://www.w3.org/2005/Atom" '
        f'xmlns:ukm="{SITE}/namespaces/metadata"><dc:identifier>{uri}</dc:identifier>'
        f"<dc:title>{escape(title)}</dc:title>"
        + (f"<dct:valid>{version}</dct:valid>" if revised else "")
        + f'<atom:link rel="self" href="{uri}/data.xml"/><ukm:PrimaryMetadata>'
        '<ukm:DocumentClassification><ukm:DocumentCategory Value="primary"/>'
        f'<ukm:DocumentStatus Value="{"revised" if revised else "final"}"/>'
        '</ukm:DocumentClassification><ukm:EnactmentDate Date="2019-12-02"/>'
        "</ukm:PrimaryMetadata></ukm:Metadata>"
        + (f"<Primary><Body>{sections}</Body></Primary>" if sentences else "")
        + "</Legislation>"
    ).encode()
