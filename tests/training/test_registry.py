import shutil

import pytest

import classifier
from regwatch.jobs import rescore
from regwatch.labels import registry
from regwatch.labels.models import TrainedModel
from regwatch.training.models import Switch
from tests.training.cast import tiny

pytestmark = pytest.mark.django_db


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Install a release that ships this model, in place of the last."""

    def release(model):
        shutil.rmtree(tmp_path / "shipped", ignore_errors=True)
        model.save(tmp_path / "shipped")
        monkeypatch.setattr(classifier, "SHIPPED", tmp_path / "shipped")
        registry._load.cache_clear()
        rescore.catch_up()

    return release


def test_a_new_database_starts_with_the_shipped_model(django_assert_num_queries):
    assert registry.active_model().name == classifier.describe(classifier.SHIPPED).name
    with django_assert_num_queries(1):
        assert registry.active_model().shipped


def test_a_damaged_copy_is_made_again_from_the_database(keep, monkeypatch):
    monkeypatch.setattr(registry, "PIECE_BYTES", 1000)
    model = keep(tiny())
    weights = registry.folder_of(model) / "weights.safetensors"
    weights.write_bytes(weights.read_bytes()[:-9])
    texts = ["A vet may feed otters."]
    assert classifier.load(registry.folder_of(model)).predict(texts) == tiny().predict(texts)


def test_a_model_damaged_in_the_database_never_becomes_active(
    first, second, admin, settings, tmp_path
):
    settings.HOME = tmp_path
    registry._load.cache_clear()
    second.pieces.filter(file="weights.safetensors").update(data=b"rot")
    rescore.promote(second, admin)
    rescore.catch_up()
    assert registry.active_model() == first
    assert "weights.safetensors does not match" in Switch.objects.get(state="failed").problem


def test_an_upgrade_takes_over_and_its_predecessor_can_be_had_back(release, admin):
    release(tiny())
    old = registry.active_model()
    registry.loaded(old)
    release(tiny(may_only="permission"))
    assert registry.active_model().name == tiny(may_only="permission").name
    rescore.roll_back(old, admin)
    rescore.catch_up()
    rescore.catch_up()
    assert registry.active_model() == old
    assert registry.loaded(old).predict(["A vet may only feed otters."])[0].label == "prohibition"


def test_an_upgrade_rescores_stored_reports(release, news, first):
    release(tiny(may_only="permission"))
    news.refresh_from_db()
    assert (news.model, news.first_model) == (registry.active_model(), first)
    assert news.model != first


@pytest.mark.parametrize("shipped", [False, True])
def test_an_upgrade_never_replaces_a_promoted_model(release, second, admin, shipped):
    TrainedModel.objects.filter(pk=second.pk).update(shipped=shipped)
    rescore.promote(second, admin)
    rescore.catch_up()
    release(tiny(may="power"))
    assert registry.active_model() == second
    assert TrainedModel.objects.get(name=tiny(may="power").name).shipped
