"""The real settings, with a scratch home and nothing outside this machine."""

import atexit
import os
import shutil
import tempfile

_home = tempfile.mkdtemp(prefix="regwatch-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ["REGWATCH_HOME"] = _home
os.environ["REGWATCH_EURLEX_URL"] = os.environ["REGWATCH_UK_URL"] = "http://127.0.0.1:9"
# Tests run side by side, and torch would give each of them every core.
os.environ.setdefault("OMP_NUM_THREADS", "1")
for _name in ("EMAIL_URL", "REGWATCH_URL"):
    os.environ.pop(_name, None)

from regwatch.settings import *

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, because threads and child processes share it.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
