"""Write a small home as this release stores it, for every later release to open.

python -m tests.releases.write_home
"""

import os
import tarfile
import tempfile
from pathlib import Path

from regwatch import __version__, example
from regwatch.home import open_home
from tests.processes import ADMIN

NOTE = "Told the operations team."
CONTROL = "CTRL-7"
UPLOADED = "draft.xml"


def fill(model_folder):
    from regwatch.accounts.links import add_person
    from regwatch.acts.models import Act, Version
    from regwatch.jobs.corrections import correct
    from regwatch.jobs.deliver import deliver_now
    from regwatch.jobs.example import load_example
    from regwatch.jobs.report import report
    from regwatch.jobs.requests import compare_requested, request_upload
    from regwatch.jobs.runner import drain
    from regwatch.labels import registry
    from regwatch.labels.models import TrainedModel
    from regwatch.reports.models import Change
    from regwatch.review.bookmarks import mark_reviewed
    from regwatch.review.models import Duty
    from regwatch.review.register import enter, register_of
    from regwatch.review.triage import decide
    from tests.training.cast import tiny

    admin = add_person(ADMIN["email"], ADMIN["name"], "admin", ADMIN["password"])
    # Active from the start, so that the home need not carry the shipped model's megabytes.
    tiny().save(model_folder)
    model = registry.register(tiny().name, model_folder)
    TrainedModel.objects.filter(pk=model.pk).update(active=True)

    load_example()
    Act.objects.update(watched=True)
    Version.objects.filter(pk=Version.objects.last().pk).update(news=True)
    drain(report)
    deliver_now()
    Act.objects.update(watched=False)
    change = Change.objects.filter(kind="added").earliest("pk")
    decide({change.pk: 0}, {"status": "done"}, NOTE, admin)
    correct({change.new: "right"}, admin)
    register_of(Act.objects.earliest("pk"))
    duty = Duty.objects.earliest("pk")
    enter({duty.pk: duty.revision}, {"control": CONTROL}, admin)
    mark_reviewed(Version.objects.earliest("pk").text_from, admin)
    old, new, *_ = example.uk_versions().values()
    request_upload("current.xml", old, UPLOADED, new, admin)
    drain(compare_requested)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        home, model = Path(scratch, "home"), Path(scratch, "model")
        os.environ["REGWATCH_HOME"] = str(home)
        open_home()
        fill(model)
        from django.db import connection

        connection.close()
        with tarfile.open(Path(__file__).with_name(f"{__version__}.tar.xz"), "w:xz") as archive:
            archive.add(home / "regwatch.sqlite3", "home/regwatch.sqlite3")
            archive.add(model, "model")


if __name__ == "__main__":
    main()
