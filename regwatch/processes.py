"""The site, the worker and the scheduler: together in one process, or each in its own."""

import signal
import sys
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import cast

from celery import signals
from celery.beat import EmbeddedService
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from regwatch.celery import app
from regwatch.home import open_home, remember_port, site_url, sole_use

# Most jobs wait on a publisher or a mail server, and threads share one loaded model.
WORKER_THREADS = 6


def serve(host: str, port: int) -> None:
    open_home()
    with sole_use():
        threading.Thread(target=_listen(host, port), daemon=True).start()
        # Named here too, or it would keep a schedule file in the current folder.
        scheduler = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
        cast(threading.Thread, scheduler).start()
        _work(["default", "training"])


def web(host: str, port: int) -> None:
    open_home()
    # As a container's first process it would otherwise ignore the signal.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    _listen(host, port)()


def worker(queues: Sequence[str]) -> None:
    _open_shared()
    signals.task_prerun.connect(_show_life)
    _work(queues)


def beat() -> None:
    _open_shared()
    signals.after_task_publish.connect(_show_life)
    app.Beat(quiet=True, loglevel="WARNING").run()


def _show_life(**_: object) -> None:
    """For a container's health check: messages are passing, which a live process does not prove."""
    (settings.HOME / "alive").touch()


def _open_shared() -> None:
    open_home()
    if not settings.REDIS_URL:
        raise ImproperlyConfigured("separate processes need REDIS_URL; or use `regwatch serve`")


def _listen(host: str, port: int) -> Callable[[], None]:
    try:
        server = create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=8,
            ident="regwatch",
            # Django reads X-Forwarded-Proto itself, and only when REGWATCH_URL is https.
            clear_untrusted_proxy_headers=False,
            max_request_body_size=settings.MAX_REQUEST_BYTES + 1,  # the least that it refuses
        )
    except OSError as error:
        raise RuntimeError(f"cannot listen on {host}:{port}: {error.strerror}") from error
    remember_port(port)
    print(f"regwatch is at {site_url('/')}", flush=True)
    from regwatch.accounts.links import first_admin_path

    if path := first_admin_path():
        print(f"Create the first admin here; the link works once: {site_url(path)}", flush=True)
    return server.run


def _work(queues: Sequence[str]) -> None:
    # It tells root to pass --uid, an option of Celery's own command.
    warnings.filterwarnings("ignore", "You're running the worker with superuser", SecurityWarning)
    app.Worker(
        queues=list(queues),
        pool="threads",
        concurrency=WORKER_THREADS,
        quiet=True,
        loglevel="WARNING",
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    ).start()
