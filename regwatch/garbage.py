"""How often Python looks for garbage."""

import gc


def collect_seldom() -> None:
    # Acts and pages are millions of small objects with few cycles, and torch adds more to scan.
    gc.set_threshold(50_000, 20)
