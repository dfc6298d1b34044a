"""A large act's new version through a warm worker, and the commands.

python -m benchmarks.latency
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from regwatch.garbage import collect_seldom
from regwatch.home import open_home
from regwatch.law import read, snapshot_of

CORPUS = Path(os.environ["REGWATCH_CORPUS"])
DPA = CORPUS / "uk/clml/ukpga-2018-12"


def largest_step(act):
    """The two successive Formex versions whose sizes differ most."""
    versions = sorted(CORPUS.glob(f"eu/acts/{act}/0*.fmx4"))
    size = [sum(file.stat().st_size for file in folder.iterdir()) for folder in versions]
    step = max(range(1, len(size)), key=lambda n: abs(size[n] - size[n - 1]))
    return versions[step - 1], versions[step]


def new_version(name, old, new):
    from regwatch.acts import store
    from regwatch.acts.models import Act
    from regwatch.alerts.models import Email
    from regwatch.jobs.deliver import deliver_now
    from regwatch.jobs.ingest import ingest, version_for
    from regwatch.jobs.report import report
    from regwatch.jobs.runner import drain

    def arrive(data, news):
        document = read(data)
        version = version_for(document)
        Act.objects.update(watched=True)
        version.news = news
        version.save()
        ingest(version, data, document)
        drain(report)
        deliver_now()
        return version

    arrive(snapshot_of(old), news=False)
    # Months pass between versions, so the old one has to be read again.
    store._documents.clear()
    data, emails = snapshot_of(new), Email.objects.count()
    start = time.perf_counter()
    version = arrive(data, news=True)
    took = time.perf_counter() - start
    assert Email.objects.count() == emails + 1
    print(f"{name}, {version}: {version.reports.get().change_count} changes, {took:.2f} s")


def command(*arguments):
    def once():
        start = time.perf_counter()
        program = [sys.executable, "-m", "regwatch", *arguments]
        subprocess.run(program, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    print(f"regwatch {arguments[0]}: {sorted(once() for _ in range(3))[1]:.2f} s")


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["REGWATCH_HOME"] = home
        collect_seldom()
        open_home()
        from regwatch.accounts.links import add_person

        add_person("admin@example.com", "Admin", "admin")
        mifir = largest_step("32014R0600")
        new_version("MiFIR, which warms the worker", *mifir)
        new_version("Solvency II", *largest_step("32009L0138"))
        new_version("Data Protection Act", DPA / "2022-12-05.xml", DPA / "2026-04-07.xml")
        command("--help")
        command("status")
        command("diff", *mifir)


if __name__ == "__main__":
    main()
