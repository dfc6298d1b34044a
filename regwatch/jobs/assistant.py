"""A second process for a long import. It does the report job of each act that it is given."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from regwatch.garbage import collect_seldom
from regwatch.home import set_up

# Enough to keep it busy while the import itself is on a large act.
MOST_WAITING = 30


@contextmanager
def assisted() -> Iterator[Callable[[int], None]]:
    """As `report_on`, but it passes the act on unless the assistant is behind.

    The jobs stay in the database, so whatever the assistant leaves undone can be drained.
    """
    from regwatch.jobs.models import Job

    # Two processes gain more from a core each than torch does from both.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    given: list[int] = []
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        bufsize=0,
        stdin=subprocess.PIPE,
        # A job that fails keeps its error, and the import names it.
        stderr=None if os.environ.get("REGWATCH_TRACEBACK") else subprocess.DEVNULL,
    ) as assistant:

        def share(act_id: int) -> None:
            waiting = Job.objects.due().filter(task="report", subject__in=given)
            given[:] = waiting.values_list("subject", flat=True)
            if len(given) >= MOST_WAITING:
                report_on(act_id)
                return
            given.append(act_id)
            assert assistant.stdin
            with suppress(OSError):  # it has died
                assistant.stdin.write(b"%d\n" % act_id)

        yield share


def report_on(act_id: int) -> None:
    from regwatch.jobs.models import Job
    from regwatch.jobs.runner import run_next

    run_next(Job.objects.filter(task="report", subject=act_id))


if __name__ == "__main__":
    collect_seldom()
    set_up()
    for line in sys.stdin:
        report_on(int(line))
