"""The wheel, as someone who has no checkout gets it."""

import ast
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pytest

from regwatch import __version__
from tests.processes import ADMIN, Installation, eventually
from tests.smtp import MailServer, text_of
from tests.standins import UkStandIn, invented

ROOT = Path(__file__).parents[2]
ACT = "ukpga/2099/1"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.fixture
def scripts(wheel, tmp_path):
    """Of a new environment that has the wheel, and borrows only its dependencies from this one."""
    folder = tmp_path / "environment"
    venv.create(folder, symlinks=True)
    paths = sysconfig.get_paths("venv", {"base": folder})
    python = Path(paths["scripts"], "python")
    install = ["install", "--quiet", "--no-index", "--no-deps", "--no-compile", wheel]
    subprocess.run([sys.executable, "-m", "pip", "--python", python, *install], check=True)
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    code = "import classifier, regwatch; print(classifier.__file__, regwatch.__file__, sep='\\n')"
    files = subprocess.check_output([python, "-c", code], cwd=tmp_path, text=True).splitlines()
    assert [Path(file).is_relative_to(folder) for file in files] == [True, True]
    return python.parent


def test_the_wheel_holds_every_template_style_model_and_list(wheel):
    with zipfile.ZipFile(wheel) as archive:
        shipped = set(archive.namelist())
    needed = {
        prefix + file.relative_to(ROOT).as_posix()
        for folder, prefix in (("regwatch", ""), ("classifier", ""), ("templates", "regwatch/"))
        for file in (ROOT / folder).rglob("*.*")
        if "__pycache__" not in file.parts and not file.name.startswith(".")
    }
    assert "classifier/shipped/weights.safetensors" in needed
    assert not needed - shipped


def test_the_wheel_asks_for_every_package_that_it_imports(wheel):
    def plain(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    with zipfile.ZipFile(wheel) as archive:
        trees = [ast.parse(archive.read(n)) for n in archive.namelist() if n.endswith(".py")]
        about = zipfile.Path(archive, f"regwatch-{__version__}.dist-info/")
        declared = {plain(r) for r in metadata.PathDistribution(about).requires if ";" not in r}
    nodes = [node for tree in trees for node in ast.walk(tree)]
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    imported = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    providers = metadata.packages_distributions()
    undeclared = {n for n in imported if declared.isdisjoint(map(plain, providers.get(n, ())))}
    assert "torch" in imported and undeclared <= {"classifier", "gensim", "regwatch"}


def test_serve_alone_does_the_main_job_from_the_installed_wheel(scripts, tmp_path):
    first, second = invented(ACT, 2).items()
    with UkStandIn() as uk, MailServer() as mail:
        uk.publish(ACT, *first)
        settings = {"REGWATCH_UK_URL": uk.url, "EMAIL_URL": mail.url}
        settings |= {"REGWATCH_POLL_MINUTES": "0.02"}
        with Installation(tmp_path, [scripts / "regwatch"], **settings) as regwatch:
            session = regwatch.sign_up(regwatch.start_site())
            regwatch.run("watch", ACT)
            uk.publish(ACT, *second)
            (message,) = eventually(lambda: mail.messages)
            assert message["To"] == ADMIN["email"] and "obligation" in message["Subject"]

            page = session.get(re.search(rf"{regwatch.url}/reports/\d+/", text_of(message))[0])
            assert "<ins" in page.text
            files = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text)
            assert {Path(file).suffix for file in files} >= {".css", ".js"}
            assert {session.get(regwatch.url + file).status_code for file in files} == {200}
            assert "Traceback" not in regwatch.log
