"""regwatch in processes of its own, driven the way its users drive it."""

import json
import os
import re
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

import psycopg2
import requests

from tests.smtp import spare_port

ADMIN = {"name": "Ada", "email": "ada@example.com", "password": "correct horse battery"}


def eventually(condition, seconds=120):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, "it did not happen in time"
        time.sleep(0.2)
    return result


@contextmanager
def scratch_database(url):
    """An empty database on the PostgreSQL server at `url`."""
    name = f"regwatch_{uuid.uuid4().hex}"
    server = urlsplit(url)
    with closing(psycopg2.connect(server._replace(path="/postgres").geturl())) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"CREATE DATABASE {name}")
        try:
            yield server._replace(path=f"/{name}").geturl()
        finally:
            connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


class Installation(ExitStack):
    """A home of its own, on SQLite unless told otherwise. Leaving it ends what it started."""

    def __init__(self, folder, program=(sys.executable, "-m", "regwatch"), **environment):
        super().__init__()
        self.folder, self.program, self.port = folder, program, spare_port()
        self.url = f"http://127.0.0.1:{self.port}"
        unset = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_SETTINGS_MODULE")
        self.environment = {name: value for name, value in os.environ.items() if name not in unset}
        self.environment |= {
            "REGWATCH_HOME": str(folder / "home"),
            "REGWATCH_EURLEX_URL": "http://127.0.0.1:9",
            "REGWATCH_UK_URL": "http://127.0.0.1:9",
            "REGWATCH_EURLEX_DELAY": "0",
            "REGWATCH_UK_DELAY": "0",
            **environment,
        }

    def run(self, *arguments, status=0, **options):
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            **options,
        )
        assert done.returncode == status, done.stderr
        return done

    def status(self):
        return json.loads(self.run("status", "--json").stdout)

    def start(self, *arguments):
        log = self.enter_context((self.folder / "log").open("a"))
        process = subprocess.Popen(
            [*self.program, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            stdout=log,
            stderr=log,
        )
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def start_site(self, command="serve"):
        """The link that creates the first admin."""
        self.site = self.start(command, "--port", self.port)

        def link():
            assert self.site.poll() is None, self.log
            return re.search(r"first admin.*(http\S+)\n", self.log)

        return eventually(link)[1]

    def sign_up(self, link):
        """A session signed in as the first admin."""
        session = self.enter_context(requests.Session())
        form = session.get(link)
        token = {"csrfmiddlewaretoken": session.cookies["csrftoken"]}
        assert session.post(form.url, ADMIN | token).history
        return session
