"""Running `training.child` and listening to it."""

import json
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue

from regwatch.training.orders import Order, Outcome

BEAT_SECONDS = 0.5


class TrainingFailed(Exception):
    """The message says why, for an admin."""


def train_apart(order: Order, folder: Path, beat: Callable[[float, list[str]], None]) -> Outcome:
    """`beat` is told how much is done and the log's new lines. It may raise, to end the process."""
    order.write(folder)
    command = [sys.executable, "-P", "-m", "regwatch.training.child", str(folder)]
    errors = folder / "errors.txt"
    heard: SimpleQueue[bytes] = SimpleQueue()
    pipe = subprocess.PIPE
    with (
        errors.open("wb") as stderr,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=stderr) as child,
    ):

        def listen() -> None:
            for line in child.stdout or ():
                heard.put(line)

        listener = threading.Thread(target=listen, daemon=True)
        listener.start()
        try:
            done = 0.0
            while listener.is_alive() or not heard.empty():
                listener.join(BEAT_SECONDS)
                news = [json.loads(heard.get()) for _ in range(heard.qsize())]
                done = max([done, *(share for share, _ in news)])
                beat(done, [line for _, line in news if line])
            child.wait()
        finally:
            child.kill()
            listener.join()
    if child.returncode < 0:
        raise TrainingFailed("The training process was killed, perhaps for want of memory.")
    if child.returncode:
        said = errors.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        raise TrainingFailed(said[-1] if said else "The training process ended without a result.")
    return Outcome.read(folder)
