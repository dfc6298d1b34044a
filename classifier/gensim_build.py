"""Building gensim, whose release has no wheel for this Python and does not compile as it comes.

Its source archive holds C that an old Cython wrote. Without those files, it writes them anew.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

VERSION = "4.4.0"
SHA256 = "a3f5b626da5518e79a479140361c663089fe7998df8ba52d56e1ded71ac5bdf5"
CYTHON = "3.3.2"
LINES_SHOWN = 5

MISSING = "Word vectors need gensim, which is not installed. Run `regwatch install-gensim`."


class BuildFailed(Exception):
    """The message says why."""


def has_gensim() -> bool:
    return find_spec("gensim") is not None


def require_gensim() -> None:
    if not has_gensim():
        raise ValueError(MISSING)


def install_gensim() -> None:
    """Into the running environment, from wherever pip has been told to look."""
    _require_compilers()
    if not find_spec("pip"):  # uv leaves it out of an environment
        _run("pip could not be installed", "ensurepip")
    with TemporaryDirectory() as scratch:
        source = _fetch(Path(scratch))
        _mend(source)
        # Training spends its time in BLAS, so more optimisation would only slow the build.
        flags = {name: f"{os.environ.get(name, '')} -O1 -g0" for name in ("CFLAGS", "CXXFLAGS")}
        _run("gensim could not be built", "pip", "install", str(source), **flags)


def _require_compilers() -> None:
    for name in ("CC", "CXX"):
        command = shlex.split(os.environ.get(name) or sysconfig.get_config_var(name) or "")
        if command and not shutil.which(command[0]):
            raise BuildFailed(
                f"Building gensim needs a C and a C++ compiler, and {command[0]} was not found. "
                "Install build-essential (Debian, Ubuntu) or run `xcode-select --install` (macOS)."
            )


def _fetch(folder: Path) -> Path:
    # pip checks the hash before it runs anything in the archive.
    wanted = folder / "requirements.txt"
    wanted.write_text(f"gensim=={VERSION} --hash=sha256:{SHA256}\n")
    options = ["--no-deps", "--no-binary=gensim", f"--dest={folder}", f"--requirement={wanted}"]
    _run("gensim could not be fetched", "pip", "download", *options)
    with tarfile.open(folder / f"gensim-{VERSION}.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder / f"gensim-{VERSION}"


def _mend(source: Path) -> None:
    for generated in [*source.rglob("*.c"), *source.rglob("*.cpp")]:
        generated.unlink()
    # The archive lacks the Cython source of fastss, which only the Levenshtein index uses.
    _drop_lines(source / "setup.py", "fastss")
    _drop_lines(source / "gensim/similarities/__init__.py", "levenshtein")
    project = source / "pyproject.toml"
    project.write_text(project.read_text().replace("Cython>=3.1.3", f"Cython=={CYTHON}"))
    with (source / "setup.cfg").open("a") as options:
        options.write(f"\n[build_ext]\nparallel = {os.process_cpu_count() or 1}\n")


def _drop_lines(file: Path, word: str) -> None:
    lines = file.read_bytes().splitlines(keepends=True)
    file.write_bytes(b"".join(line for line in lines if word.encode() not in line))


def _run(failure: str, module: str, *arguments: str, **variables: str) -> None:
    done = subprocess.run(
        [sys.executable, "-P", "-m", module, *arguments],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        # A compiler's complaint is buried under pip's own.
        telling = [line for line in lines if "fatal error" in line] or lines
        raise BuildFailed(f"{failure}: {' '.join(telling[-LINES_SHOWN:])}")
