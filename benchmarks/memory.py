"""A running process's memory, as Linux accounts for it."""

import re
from pathlib import Path


def peak(process):
    """The most megabytes that it has had resident since it was last asked."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    Path(f"/proc/{process.pid}/clear_refs").write_text("5")
    return round(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6)


def has_torch(process):
    return "libtorch" in Path(f"/proc/{process.pid}/maps").read_text()
