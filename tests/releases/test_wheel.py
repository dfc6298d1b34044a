import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_every_template_style_model_and_list(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        shipped = set(wheel.namelist())
    needed = {
        prefix + file.relative_to(ROOT).as_posix()
        for folder, prefix in (("regwatch", ""), ("classifier", ""), ("templates", "regwatch/"))
        for file in (ROOT / folder).rglob("*.*")
        if "__pycache__" not in file.parts and not file.name.startswith(".")
    }
    assert "classifier/shipped/weights.safetensors" in needed
    assert not needed - shipped
