import os
import subprocess
import sys
from pathlib import Path


def test_djangos_deployment_checks_find_nothing(tmp_path):
    production = {
        "DJANGO_SETTINGS_MODULE": "regwatch.settings",
        "EMAIL_URL": "smtp://127.0.0.1:9",
        "REGWATCH_HOME": str(tmp_path),
        "REGWATCH_URL": "https://regwatch.example.com",
    }
    done = subprocess.run(
        [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "DEBUG"],
        cwd=Path(__file__).parents[2],
        env=os.environ | production,
        capture_output=True,
        text=True,
        check=False,
    )
    assert "no issues (0 silenced)" in done.stdout, done.stderr
