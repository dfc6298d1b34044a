import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from classifier.files import read_labelled
from regwatch.jobs.corrections import correct
from regwatch.jobs.requests import compare_requested, request_upload
from regwatch.jobs.runner import drain
from regwatch.labels.models import Prediction
from regwatch.training.models import Run
from regwatch.web.training.urls import urlpatterns
from tests.standins.invented import text
from tests.training.cast import ACT, sentences, statement

FOR_REVIEWERS = {"labelling", "label-statement", "corrections", "export-corrections"}
MESSY = (
    "Our labels\r\nText;Label\r\nA vet’s ward shall be clean.;Obligation\r\n"
    "A vet may sing.;duty\r\n;none\r\n"
)


@pytest.mark.parametrize("role", ["reader", "reviewer"])
def test_each_page_is_closed_to_those_without_the_role(client, request, role):
    client.force_login(request.getfixturevalue(role))
    allowed = {"first-labels"} | (FOR_REVIEWERS if role == "reviewer" else set())
    for pattern in urlpatterns:
        url = reverse(pattern.name, args=[1] * len(pattern.pattern.converters))
        assert (client.post(url).status_code == 403) == (pattern.name not in allowed), url


def test_each_bad_row_of_an_upload_is_named_and_nothing_starts(client, admin, first):
    def send(**fields):
        file = SimpleUploadedFile("labels.csv", MESSY.encode("cp1252"))
        return client.post(reverse("retrain"), {"file": file, "architecture": "fusion", **fields})

    client.force_login(admin)
    errors = send().context["form"].errors["file"]
    assert [error.split(":")[0] for error in errors] == ["Line 4", "Line 5"]
    assert not Run.objects.exists()
    send(skip_bad_rows="on", loss="focal")
    run = Run.objects.get()
    assert run.upload.rows == [["A vet’s ward shall be clean.", "obligation"]]
    assert (run.options.architecture, run.options.loss) == ("fusion", "focal")


def test_disagreement_is_shown_and_both_labels_are_exported(client, news, admin, reviewer):
    disputed, agreed = (statement(words) for words in sentences("may")[:2])
    correct({disputed: "none", agreed: "power"}, reviewer)
    correct({disputed: "right"}, reviewer)
    correct({disputed: "power", agreed: "power"}, admin)
    client.force_login(reviewer)
    page = client.get(reverse("corrections"), {"disputed": 1}).text
    assert disputed.text in page
    assert agreed.text not in page
    rows = read_labelled(client.get(reverse("export-corrections")).content).rows
    assert {(row.label, row.annotator) for row in rows if row.text == disputed.text} == {
        ("right", reviewer.email),
        ("power", admin.email),
    }


def test_the_queue_offers_the_least_sure_statement_until_it_is_labelled(client, news, reviewer):
    def offered():
        return client.get(reverse("labelling")).context["rows"][0][0].statement

    doubtful = statement(sentences("shall")[7])
    Prediction.objects.filter(fingerprint=doubtful.fingerprint).update(confidence=0.01)
    client.force_login(reviewer)
    assert offered() == doubtful
    url = reverse("label-statement", args=[doubtful.pk])
    assert client.post(url, {"label": "duty"}).status_code == 400
    client.post(url, {"label": "obligation"})
    assert offered() != doubtful


def test_flips_do_not_show_an_admin_what_a_reader_uploaded(client, news, second, admin, reader):
    public, private = sentences("may only")[0], "Our client may only sell the merger plans."
    old, new = (text(ACT, ACT, words) for words in ([public], [public, private]))
    request_upload("old.xml", old, "draft.xml", new, reader)
    drain(compare_requested)
    for words in (public, private):
        second.run.flips.create(statement=statement(words), before="prohibition", after="right")
    client.force_login(admin)
    page = client.get(reverse("flips", args=[second.run.pk])).text
    assert public in page
    assert private not in page
