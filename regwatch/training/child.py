"""The process that trains. It touches nothing but its folder, so it can be killed at any moment."""

import json
import os
import shutil
import sys
import threading
from pathlib import Path

from regwatch.training.orders import CANDIDATE, Order


def main(folder: Path) -> None:
    threading.Thread(target=_end_with_worker, args=[folder], daemon=True).start()
    # Standard output carries progress, so whatever a library prints must go elsewhere.
    progress, sys.stdout = sys.stdout, sys.stderr

    def tell(done: float, line: str) -> None:
        print(json.dumps([done, line]), file=progress, flush=True)

    import torch

    from regwatch.training.learning import Learner

    # One core is left to the site and to polling.
    torch.set_num_threads(max(1, torch.get_num_threads() - 1))
    try:
        Learner(Order.read(folder), tell).run(folder / CANDIDATE).write(folder)
    except ValueError as error:
        sys.exit(" ".join(str(error).split()))


def _end_with_worker(folder: Path) -> None:
    """The worker holds the other end of standard input, which closes however the worker dies."""
    os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
