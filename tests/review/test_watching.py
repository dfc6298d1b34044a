"""Watching from the site, and lists of acts as people really paste and save them."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from regwatch.acts.models import Act, Search
from regwatch.alerts.subscriptions import subscribed_acts, unsubscribe
from regwatch.audit.models import Entry
from regwatch.web.watching.watchlist import MAX_ROWS, UnreadableList, decode, read_watchlist
from tests.review.acts import signed_in

AMLD, GDPR, DPA = BOTH_KINDS = ["32015L0849", "32016R0679", "ukpga/2018/12"]
LINK = "https://www.legislation.gov.uk/ukpga/2018/12"
TABLE = (
    f'Name,CELEX,Note\n"Money, laundering",{AMLD},\nPrivacy,{GDPR},"two\nlines"\nDonnées,{DPA},\n'
)


@pytest.mark.parametrize(
    "data",
    [
        f"{AMLD}\n\n  gdpr  \n{LINK}".encode(),
        f"{AMLD}, {GDPR}, {DPA}".encode(),
        f"{LINK};{AMLD};{GDPR}".encode(),
        f"• Directive (EU) 2015/849\n- {GDPR}\n3. Data Protection Act 2018, c. 12\n".encode(),
        f'="{AMLD}"\r="{GDPR}"\r="{DPA}"\r'.encode(),
        TABLE.encode("utf-8-sig"),
        TABLE.replace("\n", "\r\n").encode("cp1252"),
        TABLE.replace(",", "\t").encode("utf-16"),
        f"sep=;\nWatchlist 2027;;\n;;\n{TABLE.replace(',', ';')};;\n".encode(),
        # Another column names other acts, and more of them.
        f"Amended by,CELEX\n32023R1113,{AMLD}\n32018R1725,{GDPR}\nukpga/2025/18,{DPA}".encode(),
        f"CELEX,Address\n,{LINK}\n{AMLD},\n{GDPR},".encode(),
        f'Act,Note\n{AMLD},"a stray mark\n{GDPR},x\n{DPA},y'.encode(),
    ],
)
def test_a_list_gives_the_same_acts_however_it_was_saved(data):
    rows = read_watchlist(decode(data))
    assert sorted(row.act for row in rows if row.act) == BOTH_KINDS
    assert not [row for row in rows if row.problem]


def test_a_mistyped_first_act_is_not_taken_for_a_heading():
    assert [bool(row.problem) for row in read_watchlist(f"3201L0849\n{GDPR}")] == [True, False]


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*BOTH_KINDS, *',;\t|"\n\r =x', "CELEX", "\0"])).map("".join))
def test_any_text_gets_results_or_a_clear_refusal(text):
    try:
        rows = read_watchlist(text)
    except UnreadableList:
        assert not set(text) & set("3ux")
    else:
        assert all(row.given and row.act in ("", *BOTH_KINDS) for row in rows)


def test_the_limit_on_rows_from_both_sides():
    lines = [f"32020R{n:04}\n" for n in range(1, MAX_ROWS + 2)]
    assert len(read_watchlist("CELEX\n" + "".join(lines[:-1]))) == MAX_ROWS + 1
    with pytest.raises(UnreadableList, match="at most 2,000 rows"):
        read_watchlist("".join(lines))


def test_an_import_has_a_result_for_each_row_and_a_bad_one_stops_no_other(reviewer):
    pasted = f"Act\n{AMLD}\nnot an act\n{AMLD}\n39999R0001\n{DPA}"
    answer = signed_in(reviewer).post(reverse("import-watchlist"), {"pasted": pasted})

    outcomes = [outcome for _, outcome, _ in answer.context["results"]]
    assert outcomes == ["heading", "watched", "refused", "already", "refused", "watched"]
    assert {act.identifier for act in subscribed_acts(reviewer)} == {AMLD, DPA}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"PK\3\4\0\0\0\0" * 9 + b"\0", "save it as CSV"),
        (b"x" * 2_000_001, "larger than 2 MB"),
        (b"\n", "empty"),
    ],
    ids=["workbook", "large", "blank"],
)
def test_a_file_that_is_no_list_is_refused_with_its_cause(reviewer, data, message):
    upload = {"file": SimpleUploadedFile("list.csv", data)}
    assert message in signed_in(reviewer).post(reverse("import-watchlist"), upload).text


def test_watching_subscribes_and_stopping_is_on_record(reviewer):
    client = signed_in(reviewer)
    answer = client.post(reverse("watch"), {"q": f" {LINK}/section/3 "})
    act = Act.objects.get(identifier=DPA, watched=True)
    assert answer["Location"] == reverse("act", args=[act.pk])
    assert list(subscribed_acts(reviewer)) == [act]

    client.post(reverse("unwatch", args=[act.pk]))
    assert not Act.objects.get().watched
    trail = Entry.objects.filter(by=reviewer.email, act=DPA).values_list("summary", flat=True)
    assert list(trail) == ["Stopped watching the act.", "Started watching the act."]


def test_words_are_looked_for_and_a_publisher_that_is_down_is_named(reviewer):
    client = signed_in(reviewer)
    assert "uksi/2017/692" in client.post(reverse("watch"), {"q": "money laundering"}).text
    assert "names no act" in client.post(reverse("watch"), {"q": "3201L0849"}).text
    assert not Act.objects.exists()
    assert "Not searched" in client.get(reverse("find-acts"), {"q": "zoos"}).text


def test_a_search_for_new_acts_is_followed_and_dropped(reader, reviewer):
    client, url = signed_in(reader), reverse("new-acts")
    assert "only by title words" in client.post(url, {"source": "uk", "subject": "fish"}).text
    assert (
        "made under 32014R0600"
        in client.post(url, {"source": "eu", "under": "MiFIR"}, follow=True).text
    )

    unfollow = reverse("unfollow", args=[Search.objects.get().pk])
    assert signed_in(reviewer).post(unfollow).status_code == 404
    client.post(unfollow)
    assert not Search.objects.exists()


def test_a_long_list_is_imported_in_bulk(reviewer, django_assert_max_num_queries):
    unsubscribe(reviewer, Act.objects.create(identifier="32020R0001", source="eu"))
    client, pasted = signed_in(reviewer), "".join(f"32020R{n:04}\n" for n in range(1, 301))
    with django_assert_max_num_queries(60):
        assert (
            "300 newly watched" in client.post(reverse("import-watchlist"), {"pasted": pasted}).text
        )
    assert subscribed_acts(reviewer).filter(watched=True).count() == 300
    assert Entry.objects.filter(topic="watch").count() == 300
