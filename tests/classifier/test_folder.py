import json

import pytest

from classifier import DamagedModel, describe, load, verify
from tests.classifier.conftest import toy

FILES = ["weights.safetensors", "vocabulary.json", "model.json", "checksums.json"]


@pytest.fixture
def folder(tiny, tmp_path):
    tiny.calibrated(toy()).scored(toy=toy()).save(tmp_path / "model")
    return tmp_path / "model"


def test_a_saved_model_is_the_same_model(tiny, folder):
    texts = [example.text for example in toy()]
    saved, loaded = tiny.calibrated(toy()), load(str(folder))
    assert loaded.predict(texts) == saved.predict(texts)
    assert loaded.name == saved.name == describe(folder).name != tiny.name
    assert describe(folder).scores["toy"]["count"] == len(texts)
    assert sorted(file.name for file in folder.iterdir()) == sorted(FILES)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("harm", ["cut short", "removed"])
def test_a_damaged_model_is_refused_by_name(folder, name, harm):
    file = folder / name
    if harm == "removed":
        file.unlink()
    else:
        file.write_bytes(file.read_bytes()[:-5])
    for opener in load, verify:
        with pytest.raises(DamagedModel) as refusal:
            opener(folder)
        assert name in str(refusal.value) and str(folder) in str(refusal.value)


def test_a_model_of_another_format_is_refused(folder):
    manifest = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps(manifest | {"format": 99}))
    with pytest.raises(DamagedModel, match="format 99"):
        describe(folder)
