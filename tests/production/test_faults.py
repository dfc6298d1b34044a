"""The fault run, in short."""

import pytest

from benchmarks.faults import EVERY_FAULT, Run, fault_run

pytestmark = pytest.mark.services


def test_two_workers_lose_nothing_and_repeat_only_a_send_that_was_cut_off(tmp_path):
    outcome = fault_run(tmp_path, EVERY_FAULT, single=False, versions=20)
    assert outcome["problems"] == []
    assert outcome["current reports"] == 20
    assert outcome["repeats, with the same Message-ID"] >= 1


def test_the_single_process_loses_nothing_when_killed(tmp_path):
    faults = [Run.kill_between_acceptance_and_commit]
    outcome = fault_run(tmp_path, faults, single=True, versions=6)
    assert outcome["problems"] == []
    assert outcome["current reports"] == 6
