"""Names by which well-known acts go, though they are in no title."""

import re

from regwatch.sources.contract import Found

_ACTS = {
    "32016R0679": ("General Data Protection Regulation", "GDPR", "EU GDPR"),
    "32002L0058": ("ePrivacy Directive", "ePrivacy"),
    "32024R1689": ("Artificial Intelligence Act", "AI Act", "EU AI Act"),
    "32023R2854": ("Data Act",),
    "32022R0868": ("Data Governance Act", "DGA"),
    "32022R2065": ("Digital Services Act", "DSA"),
    "32022R1925": ("Digital Markets Act", "DMA"),
    "32022L2555": ("NIS 2 Directive", "NIS2"),
    "32024R2847": ("Cyber Resilience Act", "CRA"),
    "32014R0910": ("eIDAS Regulation", "eIDAS"),
    "32022R2554": ("Digital Operational Resilience Act", "DORA"),
    "32023R1114": ("Markets in Crypto-Assets Regulation", "MiCA", "MiCAR"),
    "32014L0065": ("Markets in Financial Instruments Directive", "MiFID II", "MiFID 2", "MiFID"),
    "32014R0600": ("Markets in Financial Instruments Regulation", "MiFIR"),
    "32014R0596": ("Market Abuse Regulation", "MAR"),
    "32012R0648": ("European Market Infrastructure Regulation", "EMIR"),
    "32014R0909": ("Central Securities Depositories Regulation", "CSDR"),
    "32015R2365": ("Securities Financing Transactions Regulation", "SFTR"),
    "32016R1011": ("Benchmarks Regulation", "BMR"),
    "32017R1129": ("Prospectus Regulation",),
    "32014R1286": ("PRIIPs Regulation", "PRIIPs"),
    "32013R0575": ("Capital Requirements Regulation", "CRR"),
    "32013L0036": ("Capital Requirements Directive", "CRD", "CRD IV"),
    "32014L0059": ("Bank Recovery and Resolution Directive", "BRRD"),
    "32009L0138": ("Solvency II", "Solvency 2"),
    "32016L0097": ("Insurance Distribution Directive", "IDD"),
    "32011L0061": ("Alternative Investment Fund Managers Directive", "AIFMD"),
    "32009L0065": ("UCITS Directive", "UCITS"),
    "32015L2366": ("Second Payment Services Directive", "PSD2"),
    "32015L0849": ("Fourth Anti-Money Laundering Directive", "AMLD", "AMLD4", "4AMLD"),
    "32024R1624": ("Anti-Money Laundering Regulation", "AMLR"),
    "32019R2088": ("Sustainable Finance Disclosure Regulation", "SFDR"),
    "32020R0852": ("Taxonomy Regulation", "EU Taxonomy"),
    "32022L2464": ("Corporate Sustainability Reporting Directive", "CSRD"),
    "32024L1760": ("Corporate Sustainability Due Diligence Directive", "CSDDD", "CS3D"),
    "32023R0956": ("Carbon Border Adjustment Mechanism Regulation", "CBAM"),
    "32023R1115": ("Deforestation Regulation", "EUDR"),
    "32006R1907": ("REACH Regulation", "REACH"),
    "32008R1272": ("Classification, Labelling and Packaging Regulation", "CLP"),
    "32017R0745": ("Medical Devices Regulation", "MDR"),
    "32017R0746": ("In Vitro Diagnostic Medical Devices Regulation", "IVDR"),
    "32023R0988": ("General Product Safety Regulation", "GPSR"),
    "32019L1937": ("Whistleblowing Directive",),
    "eur/2016/679": ("UK General Data Protection Regulation", "UK GDPR"),
    "ukpga/2018/12": ("Data Protection Act 2018", "DPA 2018"),
    "uksi/2003/2426": ("Privacy and Electronic Communications Regulations 2003", "PECR"),
    "ukpga/2000/8": ("Financial Services and Markets Act 2000", "FSMA 2000", "FSMA"),
    "ukpga/2002/29": ("Proceeds of Crime Act 2002", "POCA"),
    "uksi/2017/692": ("Money Laundering Regulations 2017", "MLR 2017", "MLRs"),
    "ukpga/2006/46": ("Companies Act 2006", "CA 2006"),
    "ukpga/2010/15": ("Equality Act 2010",),
    "ukpga/2010/23": ("Bribery Act 2010",),
    "ukpga/2023/50": ("Online Safety Act 2023", "OSA"),
}


def _key(name: str) -> str:
    return re.sub(r"^\s*the\s|[\W_]", "", name.casefold())


_BY_NAME = {_key(name): Found(act, names[0]) for act, names in _ACTS.items() for name in names}


def known_as(name: str) -> Found | None:
    return _BY_NAME.get(_key(name))


def name_of(act: str) -> str:
    """Its usual short name, if it has one."""
    return _ACTS[act][:2][-1] if act in _ACTS else ""


def with_words(words: str) -> list[Found]:
    """The acts that have each of these words in one of their names."""
    wanted = set(words.casefold().split())
    return [
        Found(act, names[0])
        for act, names in _ACTS.items()
        if wanted <= set(" ".join(names).casefold().split())
    ]
