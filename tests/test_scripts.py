"""Benchmarks and other scripts that fill a scratch home."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_script_reads_the_settings_before_it_has_chosen_its_home():
    files = [
        *ROOT.glob("benchmarks/*.py"),
        *ROOT.glob("docs/*.py"),
        *ROOT.glob("tests/*/write*.py"),
    ]
    scripts = [
        ".".join(file.relative_to(ROOT).with_suffix("").parts)
        for file in files
        if "REGWATCH_HOME" in file.read_text()
    ]
    assert {"benchmarks.features", "docs.screenshots"} <= {*scripts}
    code = f"import sys, {', '.join(scripts)}; sys.exit('regwatch.settings' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
