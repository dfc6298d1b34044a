import pytest
from hypothesis import given
from hypothesis import strategies as st

from regwatch.law.identifiers import (
    MAX_LENGTH,
    InvalidIdentifier,
    credit,
    is_fictional,
    official_url,
    parse,
)

EURLEX = "https://eur-lex.europa.eu"
UK = "https://www.legislation.gov.uk"
TYPED = {
    "32015L0849": "32015L0849",
    " celex: 32015l0849\r\n": "32015L0849",
    "Document 32015L0849": "32015L0849",
    "3 2015 L 0849": "32015L0849",
    "\ufeff“32015L0849”\u200b,": "32015L0849",
    "３２０１５Ｌ０８４９": "32015L0849",
    "02015L0849\u201320241230": "32015L0849",
    "32016R0679R(02)": "32016R0679",
    "32012D0243(01)": "32012D0243(01)",
    "12016E101": "12016E101",
    "12016E/TXT": "12016E/TXT",
    f"{EURLEX}/legal-content/EN/TXT/?uri=CELEX%3A02015L0849-20241230&qid=17": "32015L0849",
    f"<{EURLEX}/legal-content/FR/TXT/HTML/?uri=celex:32015L0849#d1e40>": "32015L0849",
    f"{EURLEX}/LexUriServ/LexUriServ.do?uri=CELEX:31995L0046:en:HTML": "31995L0046",
    f"{EURLEX}/LexUriServ/LexUriServ.do?uri=CONSLEG:1995L0046:20031120:EN:PDF": "31995L0046",
    f"{EURLEX}/eli/reg/2016/679/oj/eng": "32016R0679",
    "data.europa.eu/eli/reg_del/2016/1675/2024-02-07": "32016R1675",
    "http://publications.europa.eu/resource/celex/32012D0243%2801%29": "32012D0243(01)",
    "Regulation (EU) 2016/679": "32016R0679",
    "Regulation (EU) No\u00a0600/2014": "32014R0600",
    "regulation 600/2014": "32014R0600",
    "Regulation (EC) 2023/2006": "32006R2023",
    "Regulation (EEC) No 1612/68": "31968R1612",
    "Commission Delegated Regulation (EU) 2016/1675 of 14 July 2016": "32016R1675",
    "Directive 95/46/EC": "31995L0046",
    "Directive 2014/65/EU": "32014L0065",
    "UKPGA/2018/012/": "ukpga/2018/12",
    "ukpga 2018 12": "ukpga/2018/12",
    "2018 c. 12": "ukpga/2018/12",
    "S.I. 2013/376": "uksi/2013/376",
    "SSI 2020 No. 351": "ssi/2020/351",
    f"{UK}/ukpga/2018/12/section/3/2022-12-05?view=plain": "ukpga/2018/12",
    "legislation.gov.uk/id/eur/2016/679": "eur/2016/679",
    f"{UK}/cy/anaw/2014/4/contents": "anaw/2014/4",
    f"{UK}/ukpga/Geo6/6-7/48/contents": "ukpga/Geo6/6-7/48",
    "aep/Edw2/7/0": "aep/Edw2/7/0",
}


@pytest.mark.parametrize(("typed", "act"), TYPED.items())
def test_an_act_is_recognised_as_people_write_it(typed, act):
    assert parse(typed) == act


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("", "names no act"),
        ("32015L849", "names no act"),
        ("02015L849", "names no act"),
        ("ukpga/2018", "names no act"),
        ("https://example.org/?uri=CELEX:32015L0849", "names no act"),
        ("https://notlegislation.gov.uk/ukpga/2018/12", "names no act"),
        ('32015L0849" } DROP ALL', "names no act"),
        ("62014CJ0362", "not legislation"),
        ("Decision (EU) 2015/774", "CELEX number"),
        (f"{EURLEX}/eli/dec/2015/774/oj", "CELEX number"),
    ],
)
def test_what_names_no_act_is_refused_with_the_reason(typed, says):
    with pytest.raises(InvalidIdentifier, match=says):
        parse(typed)


def test_the_length_limit_holds_from_both_sides():
    assert parse("32015L0849".ljust(MAX_LENGTH)) == "32015L0849"
    with pytest.raises(InvalidIdentifier, match="at most"):
        parse("32015L0849".ljust(MAX_LENGTH + 1))


@given(
    st.sampled_from(list(TYPED)),
    st.integers(0, 90),
    st.integers(0, 4),
    st.text(max_size=6),
)
def test_damaged_input_gives_a_safe_identifier_or_a_refusal(typed, at, cut, noise):
    try:
        act = parse(typed[:at] + noise + typed[at + cut :])
    except InvalidIdentifier:
        return
    assert act.isascii()
    assert all(char.isalnum() or char in "/-()" for char in act)
    assert parse(act) == act
    assert is_fictional(act) or parse(official_url(act)) == act


def test_links_lead_to_the_version_and_provision():
    assert official_url("32015L0849", "02015L0849-20241230", "article-32a") == (
        f"{EURLEX}/legal-content/EN/TXT/?uri=CELEX:02015L0849-20241230#art_32a"
    )
    assert official_url("ukpga/2018/12", "2022-12-05", "schedule-2-paragraph-3") == (
        f"{UK}/ukpga/2018/12/schedule/2/paragraph/3/2022-12-05"
    )
    assert official_url("ukpga/2018/12", "enacted", "preamble") == f"{UK}/ukpga/2018/12/enacted"


def test_a_fictional_act_is_credited_to_no_publisher():
    for act in ("39999R0001", "ukpga/9999/1"):
        assert official_url(act) == ""
        assert "fictional" in credit(act)
    assert "Open Government Licence" in credit("uksi/2020/9999")
    assert "European Union" in credit("32020R9999")
