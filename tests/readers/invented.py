"""Invented acts in the publishers' real formats."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from regwatch.law import read

TITLE = "Regulation (EU) 2031/7 of 3 March 2031 on lighthouses"


def provision(data, wanted):
    (found,) = [p for p in read(data).provisions if p.id == wanted]
    return found


def ids(data):
    return [p.id for p in read(data).provisions if p.id != "title"]


def zipped(**files):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(f"{name}.xml", data)
    return packed.getvalue()


def formex(terms, after="", info='END="NONE"', preamble=""):
    return f"""<?xml version="1.0" encoding="utf-8"?>
<CONS.ACT><INFO.CONSLEG CONSLEG.REF="2031R0007" START.DATE="20320101" {info}/><CONS.DOC>
<BIB.INSTANCE><LG.DOC>EN</LG.DOC></BIB.INSTANCE>
<FAM.COMP><BIB.DATA><NO.CELEX>32031R0007</NO.CELEX><TITLE><TI><P>Another title</P></TI></TITLE>
</BIB.DATA></FAM.COMP><TITLE><TI><P>{TITLE}</P></TI></TITLE><PREAMBLE>{preamble}</PREAMBLE>
<ENACTING.TERMS>{terms}</ENACTING.TERMS>{after}</CONS.DOC></CONS.ACT>""".encode()


def article(number, body):
    body = body if body.startswith("<") else f"<ALINEA>{body}</ALINEA>"
    return f"<ARTICLE><TI.ART>Article {number}</TI.ART>{body}</ARTICLE>"


def points(*items):
    numbered = "".join(
        f"<ITEM><NP><NO.P>{n}</NO.P><TXT>{text}</TXT></NP></ITEM>" for n, text in items
    )
    return f'<LIST TYPE="alpha">{numbered}</LIST>'


def annex(title, contents):
    return (
        f"<CONS.ANNEX><TITLE><TI><P>{title}</P></TI></TITLE>"
        f"<CONTENTS>{contents}</CONTENTS></CONS.ANNEX>"
    )


def marked(action, content, name="1", by="32032R0001"):
    return (
        f'<?CLG.MDFO ID="O{name}" IDREF="C{name}" ACTION="{action}" ACTIVE.DOC="{by}" '
        f'ACTIVE.LOC="AR:1;PT:2"?>{content}<?CLG.MDFC ID="C{name}" IDREF="O{name}"?>'
    )


def lines(*paragraphs):
    """Article 1, made of flat paragraphs that only their numbers can nest."""
    body = "".join(f"<ALINEA>{paragraph}</ALINEA>" for paragraph in paragraphs)
    return provision(formex(article(1, body)), "article-1")


def page(body, head=""):
    return f"""
<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML//EN" "xhtml-strict.dtd">
<html xmlns="http://www.w3.org/1999/xhtml"><head>{head}</head>
<body>{body}</body></html>""".encode()


def consolidation(body, cover=""):
    return page(
        f"""<p class="reference">02031R0007 — EN — 01.01.2032 — 001.001</p>
<p class="disclaimer">A notice from the publisher.</p>
<table border="0"><tr><td><p class="arrow"><a title="32031R0007">►B</a></p></td>
<td><p class="title-doc-first">{TITLE}</p></td></tr></table>{cover}"""
        + (f'{marker("▼B")}<p class="title-doc-first">{TITLE}</p>{body}' if body else "")
    )


def marker(sign, title="32031R0007", after=""):
    return f'<p class="modref"><a title="{title}">{sign}</a>{after}</p>'


def journal(body, prefix="oj-", title=TITLE):
    heading = f'<p class="oj-doc-ti">{title}</p>' if title else ""
    header = """<table border="0"><tr><td><p class="oj-hd-date">5.3.2031</p></td>
<td><p class="oj-hd-lg">EN</p></td><td><p class="oj-hd-ti">Official Journal</p></td></tr></table>"""
    return page(f"{header}{heading}{body}".replace("oj-", prefix))


def plain_page(*paragraphs):
    text = "".join(f"<p> {paragraph} </p>" for paragraph in paragraphs)
    return f"""<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN"><html lang="EN"><head>
<meta name="DC.title" content="EUR-Lex - 32031R0007 - EN">
<meta name="DC.description" content="{TITLE}">
</head><body><h1>32031R0007</h1><br><div id="TexteOnly"><p><TXT_TE>{text}</TXT_TE></p></div>
</body></html>""".encode()


def clml(
    body,
    after="",
    schedules="",
    item="ukpga/2031/7",
    address="",
    valid="2032-01-01",
    title="Lighthouses Act 2031",
):
    status = "revised" if valid else "final"
    kind = "Secondary" if item.startswith("uksi") else "Primary"
    text = f"""<{kind}><{kind}Prelims><Title>{title}</Title></{kind}Prelims><Body>{body}</Body>
<Schedules>{schedules}</Schedules></{kind}>"""
    made = "Made" if kind == "Secondary" else "EnactmentDate"
    return f"""<Legislation xmlns="http://www.legislation.gov.uk/namespaces/legislation"
 xmlns:ukm="http://www.legislation.gov.uk/namespaces/metadata" xmlns:dct="http://purl.org/dc/terms/"
 xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:h="http://www.w3.org/1999/xhtml"
 IdURI="http://www.legislation.gov.uk/id/{item}" RestrictExtent="E+W+S"><ukm:Metadata>
<dc:identifier>http://www.legislation.gov.uk/{item}{address}</dc:identifier>
<dc:title>{title}</dc:title>
{valid and f"<dct:valid>{valid}</dct:valid>"}<ukm:{kind}Metadata><ukm:DocumentClassification>
<ukm:DocumentCategory Value="{kind.lower()}"/><ukm:DocumentStatus Value="{status}"/>
</ukm:DocumentClassification><ukm:{made} Date="2031-03-03"/></ukm:{kind}Metadata></ukm:Metadata>
{text if body else ""}{after}</Legislation>""".encode()


def section(number, content, attributes="", name="section"):
    content = content if content.startswith(("<Text", "<P2", "<Tab")) else f"<Text>{content}</Text>"
    return f"""<P1group {attributes}><Title>Lamps</Title><P1 id="{name}-{number}">
<Pnumber>{number}</Pnumber><P1para>{content}</P1para></P1></P1group>"""


def level(depth, number, content):
    content = content if content.startswith("<Text") else f"<Text>{content}</Text>"
    return f"<P{depth}><Pnumber>{number}</Pnumber><P{depth}para>{content}</P{depth}para></P{depth}>"


def commentary(prose):
    return f"""<Commentaries><Commentary id="c1" Type="F"><Para><Text>{prose} by
<Citation URI="http://www.legislation.gov.uk/id/ukpga/2032/4">Harbours Act 2032</Citation>,

<CitationSubRef URI="http://www.legislation.gov.uk/id/ukpga/2032/4/section/9"
 Operative="true">ss. 9(2)</CitationSubRef>;
<Citation URI="http://www.legislation.gov.uk/id/uksi/2032/88">S.I. 2032/88</Citation>
</Text></Para></Commentary></Commentaries>"""
