"""The Docker files, read rather than built, and their commands run as plain processes."""

import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml

from tests.processes import ADMIN, Installation, eventually
from tests.servers import Postgres, Redis
from tests.smtp import MailServer, spare_port, text_of
from tests.standins import EurLexStandIn, invented

ROOT = Path(__file__).parents[2]
DOCKER = ROOT / "docker"
COMPOSE = yaml.safe_load((DOCKER / "compose.yaml").read_text())
SERVICES = COMPOSE["services"]
OURS = {name: service for name, service in SERVICES.items() if "build" in service}


def instructions(name):
    lines = (DOCKER / "Dockerfile").read_text().splitlines()
    return [line.removeprefix(f"{name} ") for line in lines if line.startswith(f"{name} ")]


def test_the_image_runs_as_an_ordinary_user_with_the_cpu_build_of_torch():
    assert int(instructions("USER")[-1]) >= 1000
    torch, project = [step for step in instructions("RUN") if step.startswith("pip install")]
    assert "/whl/cpu torch" in torch and "--no-deps" in torch
    assert all("--constraint constraints.txt" in step for step in (torch, project))
    assert json.loads(instructions("CMD")[0])[:2] == ["regwatch", "serve"]


def test_the_build_is_given_all_that_the_wheel_needs_and_nothing_else():
    copies = [shlex.split(step)[:-1] for step in instructions("COPY") if "--from" not in step]
    copied = {source for sources in copies for source in sources}
    ignore = (DOCKER / "Dockerfile.dockerignore").read_text().splitlines()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert copied >= {project["project"]["readme"], *wheel["packages"], *wheel["force-include"]}
    assert copied == {line[1:] for line in ignore if line.startswith("!")} and "*" in ignore
    assert all((ROOT / source).exists() for source in copied)


def test_no_secret_has_a_default():
    example = dict(re.findall(r"^(\w+)=(.*)$", (DOCKER / "env.example").read_text(), re.MULTILINE))
    uses = re.findall(r"\$\{(\w+)(:?.)", (DOCKER / "compose.yaml").read_text())
    assert {"POSTGRES_PASSWORD", "REGWATCH_SECRET_KEY"} <= {name for name, _ in uses}
    assert all(how == ":?" and example[name] == "" for name, how in uses)


def test_every_service_has_a_health_check_and_only_the_site_is_published():
    assert all(service["healthcheck"]["test"] for service in SERVICES.values())
    published = {name: service["ports"] for name, service in SERVICES.items() if "ports" in service}
    assert published == {"web": ["127.0.0.1:8000:8000"]}
    assert SERVICES["postgres"]["volumes"][0].split(":")[0] in COMPOSE["volumes"]
    for service in OURS.values():
        assert set(service["depends_on"]) == {"postgres", "redis"}
        for url in ("DATABASE_URL", "REDIS_URL"):
            host = urlsplit(re.sub(r"\$\{.*?}", "x", service["environment"][url])).hostname
            assert host in service["depends_on"]


@pytest.mark.services
def test_the_compose_files_commands_do_the_main_job_with_no_disk_in_common(tmp_path):
    act, port = "32099R0001", spare_port()
    first, second = invented(act, 2).items()

    def local(words):
        """As the file has them, but on loopback and a spare port."""
        swaps = {"0.0.0.0": "127.0.0.1", "8000": str(port), "$$": "$"}
        return [re.sub("|".join(map(re.escape, swaps)), lambda m: swaps[m[0]], w) for w in words]

    with ExitStack() as stack:
        eurlex, mail, postgres, redis = (
            stack.enter_context(server()) for server in (EurLexStandIn, MailServer, Postgres, Redis)
        )
        environment = {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "REGWATCH_SECRET_KEY": os.urandom(32).hex(),
            "REGWATCH_URL": f"http://127.0.0.1:{port}",
        }
        assert environment.keys() == OURS["web"]["environment"].keys()
        environment |= {
            "EMAIL_URL": mail.url,
            "REGWATCH_EURLEX_URL": eurlex.url,
            "REGWATCH_POLL_MINUTES": "0.02",
        }
        # All at once on an empty database, as Compose starts them.
        containers = {}
        for name, service in OURS.items():
            (tmp_path / name).mkdir()
            containers[name] = stack.enter_context(Installation(tmp_path / name, **environment))
            program, *arguments = local(service["command"])
            assert program == "regwatch"
            containers[name].process = containers[name].start(*arguments)

        def healthy(name):
            kind, *words = local(OURS[name]["healthcheck"]["test"])
            check = ["sh", "-c", *words] if kind == "CMD-SHELL" else [sys.executable, *words[1:]]
            assert containers[name].process.poll() is None, containers[name].log
            done = subprocess.run(check, env=containers[name].environment, capture_output=True)
            return done.returncode == 0

        assert not any(map(healthy, ["worker", "trainer", "beat"]))
        for name in OURS:
            eventually(lambda name=name: healthy(name))

        web = containers["web"]
        session = web.sign_up(re.search(r"first admin.*(http\S+)", web.log)[1])
        eurlex.publish(act, *first)
        web.run("watch", act)
        eventually(lambda: eurlex.count("document"))
        eurlex.publish(act, *second)
        (message,) = eventually(lambda: mail.to(ADMIN["email"]))
        report = session.get(re.search(r"http\S+/reports/\d+/", text_of(message))[0])
        assert "class 1" in report.text

        for container in containers.values():
            container.process.terminate()
        assert [each.process.wait(30) for each in containers.values()] == [0] * len(containers)
