"""Publish versions while everything that can fail does, then account for each report and alert.

    python -m benchmarks.faults [separate|single] [--versions 200] [--seed 1]

`separate` is two workers and beat on PostgreSQL and Redis servers of its own; `single` is
`regwatch serve` on SQLite. It exits non-zero if anything was lost or said twice.
"""

import argparse
import json
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

from benchmarks.ledger import Ledger
from tests.processes import Installation, eventually
from tests.servers import Postgres, Redis
from tests.smtp import MailServer
from tests.standins import FAULTS, EurLexStandIn, UkStandIn, invented

PEOPLE = ["admin@example.com", "ann@example.com", "bob@example.com"]
VERSIONS_OF_AN_ACT = 20
LATE = 0.15  # the share of versions that are published after their successor
PATIENCE_SECONDS = 90  # with no progress at all

IMPATIENT = {
    "REGWATCH_LEASE_SECONDS": "4",
    "REGWATCH_POLL_MINUTES": "0.05",
    "REGWATCH_RETRY_SECONDS": "0.3",
    "REGWATCH_SOURCE_TIMEOUT": "2",
}


class TreacherousMailServer(MailServer):
    """It can have the sender killed after taking a message and before saying so."""

    on_acceptance = None

    async def handle_DATA(self, server, session, envelope):
        reply = await super().handle_DATA(server, session, envelope)
        if strike := self.on_acceptance:
            strike()
            self.on_acceptance = None
        return reply


class Run(ExitStack):
    def __init__(self, folder, *, single, versions, seed):
        super().__init__()
        self._folder, self._single, self._random = folder, single, random.Random(seed)
        count = max(2, versions // VERSIONS_OF_AN_ACT)
        acts = [f"ukpga/2099/{n}" if n % 2 else f"32099R{n:04}" for n in range(1, count + 1)]
        self._texts = {act: invented(act, versions // count + 1) for act in acts}
        self.done = Counter()

    def start(self):
        self.eu, self.uk = self.enter_context(EurLexStandIn()), self.enter_context(UkStandIn())
        self.mail = self.enter_context(TreacherousMailServer())
        settings = {
            "REGWATCH_EURLEX_URL": self.eu.url,
            "REGWATCH_UK_URL": self.uk.url,
            "EMAIL_URL": self.mail.url,
        }
        if not self._single:
            self.database, self.redis = self.enter_context(Postgres()), self.enter_context(Redis())
            settings |= {"DATABASE_URL": self.database.url, "REDIS_URL": self.redis.url}
        self.site = self.enter_context(Installation(self._folder, **IMPATIENT, **settings))
        names = {act: list(texts) for act, texts in self._texts.items()}
        self.ledger = Ledger(self.site, PEOPLE, names)
        for act, texts in self._texts.items():
            self._publish(act, next(iter(texts)))
        self.site.run("watch", *self._texts)
        self.ledger.connect()
        self.ledger.enrol()
        self.workers = [self._start_worker() for _ in range(1 if self._single else 2)]
        self.beat = None if self._single else self.site.start("beat")
        eventually(lambda: self.ledger.count("acts_snapshot") == len(self._texts))

    def endure(self, faults):
        """Publish a share of the versions before each fault, so that it strikes work in hand."""
        waiting = self._order_of_publication()
        misbehaviour = cycle(self._random.sample(FAULTS, len(FAULTS)))
        total = len(waiting)
        for step, fault in enumerate(faults, 1):
            for standin, listing in ((self.eu, "sparql"), (self.uk, "log")):
                for request in (listing, "document"):
                    standin.misbehave(next(misbehaviour), on=request, times=1)
                    self.done["bad answers from publishers"] += 1
            next(misbehaviour)  # so that each kind of request meets each fault in turn
            reported = self.ledger.reported()
            while len(waiting) > total - total * step // len(faults):
                self._publish(*waiting.pop(0))
                self.done["versions"] += 1
            # Past the first report, a restarted worker has loaded its model and is in full flow.
            self._wait(lambda before=reported: self.ledger.reported() > before, PATIENCE_SECONDS)
            self._wait(self.ledger.running, 1)
            fault(self)

    def outcome(self):
        self._wait(lambda: not self.ledger.problems(self.mail.messages), PATIENCE_SECONDS, pause=2)
        time.sleep(5)  # long enough for a lease to run out and a job to be done twice
        messages = list(self.mail.messages)
        repeats = len(messages) - len({message["Message-ID"] for message in messages})
        problems = self.ledger.problems(messages)
        if repeats > self.done["crashes during a send"]:
            problems.append(f"{repeats} repeats, which is more than crashes explain")
        problems += ["a process died by itself" for p in self._processes() if p.poll() is not None]
        return dict(self.done) | {
            "current reports": self.ledger.reported(),
            "superseded reports": self.ledger.count("reports_report WHERE state = 'superseded'"),
            "alerts owed": self.done["versions"] * len(PEOPLE),
            "emails": len(messages),
            "repeats, with the same Message-ID": repeats,
            "problems": problems,
        }

    def kill_a_worker(self):
        self._kill([self._random.randrange(len(self.workers))])

    def kill_between_acceptance_and_commit(self):
        self.mail.on_acceptance = lambda: [worker.kill() for worker in self.workers]
        if not self._wait(lambda: not self.mail.on_acceptance, PATIENCE_SECONDS):
            raise AssertionError("no email was sent")
        self._kill(range(len(self.workers)))

    def kill_beat(self):
        self.beat.kill()
        self.beat = self.site.start("beat")
        self.done["kills of beat"] += 1

    def empty_redis(self):
        self.redis.empty()
        self.done["times Redis was emptied"] += 1

    def restart_redis(self):
        self.redis.crash()
        time.sleep(2)
        self.redis.start()
        self.done["crashes of Redis"] += 1

    def restart_database(self):
        self.database.crash()
        time.sleep(2)
        self.database.start()
        self.ledger.connect()
        self._note_crash()
        self.done["crashes of PostgreSQL"] += 1

    def restart_mail_server(self):
        self.mail.stop()
        self._note_crash()
        self._wait(lambda: self.ledger.count("alerts_email WHERE error <> ''"), PATIENCE_SECONDS)
        self.mail.start()
        self.done["outages of the mail server"] += 1

    def _kill(self, which):
        for index in which:
            self.workers[index].kill()
            self.workers[index].wait()
        self._note_crash()
        for index in which:
            self.workers[index] = self._start_worker()
            self.done["kills"] += 1

    def _note_crash(self):
        running = self.ledger.running()
        self.done["crashes with a job in hand"] += bool(running)
        self.done["crashes during a send"] += any(task == "send" for task, _ in running)

    def _start_worker(self):
        if self._single:
            return self.site.start("serve", "--port", self.site.port)
        return self.site.start("worker", "--queue", "default")

    def _processes(self):
        return filter(None, [*self.workers, self.beat])

    def _publish(self, act, name):
        (self.eu if act[0].isdigit() else self.uk).publish(act, name, self._texts[act][name])

    def _order_of_publication(self):
        turns = [
            (n + self._random.random() + 3 * (self._random.random() < LATE), act, name)
            for act, texts in self._texts.items()
            for n, name in enumerate(texts)
            if n
        ]
        return [(act, name) for _, act, name in sorted(turns)]

    def _wait(self, condition, seconds, pause=0.1):
        """It gives up only after so long without progress, as a busy machine is no fault."""
        progress, end = None, 0
        while not condition():
            if progress != (progress := self.ledger.progress()):
                end = time.monotonic() + seconds
            elif time.monotonic() > end:
                return False
            time.sleep(pause)
        return True


EVERY_FAULT = [
    Run.kill_a_worker,
    Run.empty_redis,
    Run.restart_mail_server,
    Run.restart_database,
    Run.kill_between_acceptance_and_commit,
]
SEPARATE = [
    *EVERY_FAULT,
    *(Run.kill_a_worker, Run.restart_redis, Run.kill_a_worker, Run.kill_beat, Run.kill_a_worker),
] * 2
SINGLE = [
    *[Run.kill_a_worker] * 4,
    Run.restart_mail_server,
    Run.kill_between_acceptance_and_commit,
] * 2


def fault_run(folder, faults, *, single, versions, seed=1):
    with Run(folder, single=single, versions=versions, seed=seed) as run:
        run.start()
        run.endure(faults)
        return run.outcome()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("setup", nargs="?", choices=["separate", "single"])
    parser.add_argument("--versions", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the servers are stopped too
    out = Path(__file__).parent / "out"
    out.mkdir(exist_ok=True)
    failed = False
    for setup in [options.setup] if options.setup else ["separate", "single"]:
        single = setup == "single"
        with tempfile.TemporaryDirectory() as name:
            folder, faults = Path(name), SINGLE if single else SEPARATE
            # The processes append to it, so it can be followed while they run.
            (out / f"faults-{setup}.log").write_text("")
            (folder / "log").symlink_to(out.resolve() / f"faults-{setup}.log")
            result = fault_run(
                folder, faults, single=single, versions=options.versions, seed=options.seed
            )
        (out / f"faults-{setup}.json").write_text(json.dumps(result, indent=2))
        print(
            setup, json.dumps(result | {"problems": result["problems"][:20]}, indent=2), flush=True
        )
        failed = failed or bool(result["problems"])
    sys.exit(failed)


if __name__ == "__main__":
    main()
