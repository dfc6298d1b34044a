"""Installing gensim, and doing without it."""

import sys
import tarfile
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from classifier import gensim_build, vectors
from classifier.files import Row
from regwatch.cli import regwatch
from regwatch.jobs import retrain
from regwatch.training.models import Run
from regwatch.training.options import Options
from regwatch.training.switching import Refused

ROWS = [Row("A firm must pay.", "obligation")]


@pytest.fixture
def no_gensim(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)


def test_the_extra_names_the_release_that_is_built():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert project["optional-dependencies"]["gensim"] == [f"gensim=={gensim_build.VERSION}"]


def test_the_build_trains_through_blas():
    from gensim.models.word2vec import FAST_VERSION

    assert FAST_VERSION in (0, 1)  # 2 is plain loops


@pytest.mark.parametrize("architecture", ["combined", "fusion"])
def test_a_run_that_needs_gensim_is_refused_at_once(db, no_gensim, architecture):
    with pytest.raises(Refused, match="regwatch install-gensim"):
        retrain.start(Options(architecture), "by a test", rows=ROWS)
    assert not Run.objects.exists()


@pytest.mark.parametrize("architecture", ["", "transformer"])
def test_other_runs_start_without_it(db, no_gensim, architecture):
    assert retrain.start(Options(architecture), "by a test", rows=ROWS) == Run.objects.open().get()


def test_the_library_names_the_command(no_gensim):
    with pytest.raises(ValueError, match="regwatch install-gensim"):
        vectors.legal_vectors(["A firm must pay."])


def test_a_missing_compiler_is_named(no_gensim, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler -pthread")
    done = CliRunner().invoke(regwatch, ["install-gensim"])
    assert done.exit_code == 1 and "no-such-compiler was not found" in done.output


def test_an_archive_with_another_hash_is_not_run(no_gensim, monkeypatch, tmp_path):
    ran = tmp_path / "ran"
    (tmp_path / "setup.py").write_text(f"open({str(ran)!r}, 'w')")
    name = f"gensim-{gensim_build.VERSION}"
    with tarfile.open(tmp_path / f"{name}.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "setup.py", f"{name}/setup.py")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(gensim_build.BuildFailed, match=r"could not be fetched.*Expected sha256"):
        gensim_build.install_gensim()
    assert not ran.exists()
