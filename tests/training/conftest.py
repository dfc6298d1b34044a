from dataclasses import asdict

import pytest

from regwatch.acts.models import Act
from regwatch.labels import registry
from regwatch.labels.models import TrainedModel
from regwatch.training.models import Run
from regwatch.training.options import Options
from tests.training.cast import ACT, MODALS, publish, sentences, tiny


@pytest.fixture
def keep(db, tmp_path):
    """Put a model in the registry."""

    def keep(model):
        model.save(tmp_path / model.name)
        return registry.register(model.name, tmp_path / model.name)

    return keep


@pytest.fixture
def first(keep):
    """The tiny model, as if an earlier release had shipped it and this one's were known."""
    model = keep(tiny())
    TrainedModel.objects.filter(pk=model.pk).update(active=True, shipped=True)
    registry.shipped_model()
    model.refresh_from_db()
    return model


@pytest.fixture
def second(keep, first):
    """A candidate for which "may only" gives a permission."""
    model = keep(tiny(may_only="permission"))
    Run.objects.create(
        state="done",
        choices=asdict(Options()),
        last_correction=0,
        parent=first,
        candidate=model,
        verdict="better",
    )
    return model


@pytest.fixture
def news(first, admin):
    """A report, announced to the admin, that adds three "may only" statements."""
    common = [s for modal in MODALS for s in sentences(modal)[:30]]
    publish(ACT, common, news=False)
    Act.objects.update(watched=True)
    return publish("02099R0001-20260101", [*common, *sentences("may only")[30:33]])
