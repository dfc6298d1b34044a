import json
import os
import stat
import sys

import pytest
import requests
from click.testing import CliRunner

from classifier import LABELS
from regwatch.cli import regwatch as commands
from regwatch.jobs.importing import MANY_FILES
from tests.processes import Installation
from tests.standins.invented import invented


def test_import_stores_the_good_files_and_names_the_bad_one_in_one_line(tmp_path):
    files = {f"{name}.xml": data for name, data in invented("ukpga/2099/1", 3).items()}
    for name, data in (files | {"cut.xml": files["enacted.xml"][:-40]}).items():
        (tmp_path / name).write_bytes(data)
    regwatch = Installation(tmp_path)

    refused = regwatch.run("import", "cut.xml", *files, status=1)
    (line,) = refused.stderr.splitlines()
    assert line.startswith("regwatch: cut.xml: ")
    assert regwatch.run("import", *files).stdout.count("already stored") == 3
    status = regwatch.status()
    assert [status[key] for key in ("acts", "versions", "reports", "healthy")] == [1, 3, 2, True]

    home = tmp_path / "home"
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
    assert stat.S_IMODE((home / "secret-key").stat().st_mode) == 0o600


@pytest.mark.parametrize("assistant", ["pass", "sys.exit()"], ids=["working", "dead"])
def test_a_long_import_makes_every_report_whatever_becomes_of_its_assistant(tmp_path, assistant):
    (tmp_path / "own.py").write_text(
        f"import sys\nfrom regwatch.settings import *\nif 'import' not in sys.argv: {assistant}\n"
    )
    acts = MANY_FILES // 2
    for n in range(1, acts + 1):
        for name, data in invented(f"ukpga/2099/{n}", 2).items():
            (tmp_path / f"{n}-{name}.xml").write_bytes(data)
    regwatch = Installation(
        tmp_path,
        DJANGO_SETTINGS_MODULE="own",
        PYTHONPATH=os.pathsep.join([str(tmp_path), *sys.path]),
        REGWATCH_TRACEBACK="1",  # so that the assistant cannot fail unheard
    )

    done = regwatch.run("import", *sorted(tmp_path.glob("*.xml")))
    assert (done.stdout.count(": stored as"), done.stderr) == (MANY_FILES, "")
    status = Installation(tmp_path).status()
    assert [status[key] for key in ("acts", "reports", "healthy")] == [acts, acts, True]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"DATABASE_URL": "postgres://127.0.0.1:9/none"}, "port 9"),
        ({"DATABASE_URL": "mysql://127.0.0.1:9/none"}, "DATABASE_URL"),
        ({"REGWATCH_URL": "example.com"}, "REGWATCH_URL"),
    ],
)
def test_a_bad_setting_is_one_plain_line(tmp_path, setting, cause):
    (line,) = Installation(tmp_path, **setting).run("status", status=1).stderr.splitlines()
    assert cause in line


def test_a_request_may_be_as_large_as_the_limit(tmp_path):
    (tmp_path / "small.py").write_text("from regwatch.settings import *\nMAX_REQUEST_BYTES = 1000")
    with Installation(tmp_path, DJANGO_SETTINGS_MODULE="small") as regwatch:
        regwatch.start_site("web")
        answers = [requests.get(f"{regwatch.url}/healthz", data=b" " * n) for n in (1000, 1001)]
    assert [answer.status_code for answer in answers] == [200, 413]


@pytest.mark.parametrize(
    ("start", "end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r"), ("", "\n\n")]
)
def test_classify_answers_each_statement_however_the_file_was_saved(start, end):
    typed = start + end.join(["A firm must keep records.", "A firm must not mislead clients.", ""])
    done = CliRunner().invoke(commands, ["classify", "--json"], input=typed.encode())
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer["label"] for answer in answers] == ["obligation", "prohibition"]
    assert answers[0]["text"] == "A firm must keep records."
    assert tuple(answers[0]["probabilities"]) == LABELS
