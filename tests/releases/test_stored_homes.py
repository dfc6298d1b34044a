"""What a release stored opens whole in every later one. Never rewrite these archives."""

import json
import tarfile
from pathlib import Path

import pytest
import requests

from classifier import load
from tests.processes import ADMIN, Installation, eventually
from tests.releases.write_home import CONTROL, NOTE, UPLOADED


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_a_home_and_a_model_written_by_a_release_open_whole(release, tmp_path):
    with tarfile.open(Path(__file__).with_name(f"{release}.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    model = load(tmp_path / "model")
    assert model.predict(["A keeper shall not feed otters."])[0].label == "prohibition"

    with Installation(tmp_path) as regwatch, requests.Session() as session:
        status = regwatch.status()
        assert [status[key] for key in ("acts", "versions", "reports")] == [2, 8, 6]
        regwatch.start("serve", "--port", regwatch.port)
        eventually(lambda: "regwatch is at" in regwatch.log)

        def post(path, **fields):
            url = session.get(regwatch.url + path).url
            return session.post(url, fields | {"csrfmiddlewaretoken": session.cookies["csrftoken"]})

        def text(path):
            page = session.get(regwatch.url + path)
            assert (page.status_code, page.history) == (200, [])
            return page.text

        post("/", login=ADMIN["email"], password=ADMIN["password"])
        assert all("<ins" in text(f"/reports/{number}/") for number in range(1, 7))
        assert NOTE in text("/audit/")
        assert CONTROL in text("/acts/1/register/")
        assert "not sent" in text("/alerts/1/").lower()
        if release != "0.1.0":
            assert UPLOADED in text("/reports/7/")
            assert "/acts/1/since-review/" in text("/acts/1/")

        # The shipped model is new to this home, and must not replace the team’s own.
        regwatch.run("poll")
        assert regwatch.status()["reports"] == 6
        models = json.loads(regwatch.run("models", "--json").stdout)
        assert [entry["name"] for entry in models if entry["active"]] == [model.name]
        assert "Traceback" not in regwatch.log
