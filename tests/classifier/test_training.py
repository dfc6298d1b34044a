from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch
from gensim.models import KeyedVectors

from classifier import load
from classifier.checks import check_set
from classifier.config import COMBINED, FUSION, FUSION_VARIANTS, Chain, Settings, Transformer
from classifier.dataset import Dataset, Record
from classifier.distillation import Ensemble, distil
from classifier.examples import Example, merge
from classifier.invented import invented_examples
from classifier.overlap import NearCopies
from classifier.prediction import DUTIES, LABELS
from classifier.recipe import Recipe, rebuild
from classifier.sampling import negations, resampled, skimmed
from classifier.training import loss, train
from classifier.variations import Variations
from classifier.vectors import general_vectors, legal_vectors
from tests.classifier.conftest import QUICK, TINY, toy

UNSEEN = toy(["tanner"])
TEXTS = [example.text for example in toy()]


def shrunk(chain: Chain) -> Chain:
    return replace(chain, layers=tuple(replace(layer, size=24) for layer in chain.layers))


@pytest.mark.parametrize(
    "chain",
    [FUSION, COMBINED, *FUSION_VARIANTS.values()],
    ids=["fusion", "combined", *FUSION_VARIANTS],
)
def test_every_chain_learns_and_ignores_padding(chain):
    model = train(shrunk(chain), toy(), replace(QUICK, epochs=5, learning_rate=0.01))
    assert model.score(toy()).accuracy > 0.6  # a guess gets one in six
    alone, padded = model.logits(TEXTS[:1]), model.logits([TEXTS[0], TEXTS[1] * 5])
    assert padded[0] == pytest.approx(alone[0], abs=1e-4)


def test_a_transformer_learns_reads_past_its_window_and_reloads(encoder, tmp_path):
    model = train(Transformer(encoder, depth=1), toy(), replace(QUICK, learning_rate=0.01))
    assert model.score(toy()).accuracy > 0.9
    texts = [TEXTS[0], "casks " * 30 + "shall", "casks " * 30 + "shall not"]
    logits = model.logits(texts)
    assert not np.allclose(logits[1], logits[2], atol=1e-3)
    assert logits[0] == pytest.approx(model.logits(texts[:1])[0], abs=1e-4)
    model.save(tmp_path)
    assert load(tmp_path).predict(texts) == model.predict(texts)


def test_an_encoder_that_cannot_be_had_is_named(tmp_path):
    with pytest.raises(ValueError, match=f"encoder {tmp_path} could not be loaded"):
        train(Transformer(str(tmp_path)), toy())


def test_a_seed_gives_the_same_model_and_another_seed_another(tiny):
    assert train(TINY, toy(), QUICK).name == tiny.name
    assert train(TINY, toy(), replace(QUICK, seed=1)).name != tiny.name


def test_further_training_learns_a_house_rule_and_leaves_the_parent_alone(tiny):
    parent = tiny.calibrated(toy())
    before = parent.predict(TEXTS)
    rule = [Example.labelled(e.text, e.label.replace("power", "right")) for e in toy()]
    child = train(parent, rule, QUICK)
    assert child.score(rule).accuracy == 1
    assert child.calibration == parent.calibration
    assert parent.predict(TEXTS) == before


def test_progress_is_reported_and_training_stops_when_tuning_gets_worse():
    seen = []
    contrary = [Example.labelled(e.text, "right") for e in UNSEEN if e.label != "right"]
    settings = replace(QUICK, epochs=30, patience=2)
    train(TINY, toy(), settings, tuning=contrary, progress=seen.append)
    assert [p.done for p in seen] == sorted(p.done for p in seen)
    assert 3 <= seen[-1].epoch < 10 and seen[-1].tuning_f1 is not None


def test_nothing_to_learn_from_is_refused():
    with pytest.raises(ValueError, match="no labelled statements"):
        train(TINY, [Example.labelled("…", "none")])


def test_labellers_who_disagree_share_the_target_and_the_model_hedges():
    votes = [
        *toy(),
        *(Example.labelled(e.text.upper(), "power") for e in toy() if e.label == "right"),
    ]
    merged = merge(votes)
    assert len(merged) == len(toy()) and merged[4].target == (0, 0, 0, 0.5, 0.5, 0)
    (prediction,) = train(TINY, merged, QUICK).predict([merged[4].text])
    assert prediction.uncertain
    assert prediction.probabilities["right"] == pytest.approx(0.5, abs=0.1)


def test_focal_loss_plays_down_what_is_already_right():
    scores, targets = torch.tensor([[0.9, 0.1], [0.2, 0.8]]).log(), torch.tensor([[1.0, 0], [1, 0]])
    plain = loss(scores, targets, Settings())
    assert plain.tolist() == pytest.approx([-np.log(0.9), -np.log(0.2)])
    focal = loss(scores, targets, Settings(loss="focal", gamma=2))
    assert (focal / plain).tolist() == pytest.approx([0.01, 0.64], abs=1e-5)


def test_undersampling_cuts_only_the_largest_label():
    examples = toy() + [e for e in toy(["tanner", "fuller"]) if e.label == "obligation"]
    kept = resampled(examples, Settings(undersample=True), Random(0))
    assert set(Counter(e.label for e in kept).values()) == {36}


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("The miller must weigh the barley.", "The miller must not weigh the barley."),
        ("The miller shall be required to weigh it.", None),
        ("The miller shall be liable for the loss.", None),
        ("The miller shall ensure that no sack is torn.", None),
        ("The miller shall weigh it and shall stamp it.", None),
    ],
)
def test_only_plain_obligations_are_negated(text, negated):
    expected = [Example.labelled(negated, "prohibition")] if negated else []
    assert negations([Example.labelled(text, "obligation")]) == expected


def test_lengthened_statements_keep_their_main_clause_and_label():
    text = "Where the barley has been dried in a kiln, the miller may store it."
    example = Example.labelled(text, "permission")
    _, longer = resampled([example], Settings(lengthen=1), Random(0))
    assert longer.text.endswith(text) and longer.text.count("kiln") > 2
    assert longer.target == example.target


def test_legal_phrases_reach_their_own_branch():
    texts = [*TEXTS, *(f"Member States {text}" for text in TEXTS[:30])]
    tables = {"legal": legal_vectors(texts), "phrase": legal_vectors(texts, phrases=True)}
    assert "member_states" in tables["phrase"] and "member_states" not in tables["legal"]
    network = train(shrunk(COMBINED), toy(), Settings(epochs=1), vectors=tables).network
    member, states = network.encode(["member", "states"])
    assert member[1] != states[1] and member[2] == states[2] != 0
    assert legal_vectors([]) == {}


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin", "vectors.bin.gz"])
def test_general_vectors_load_from_a_word2vec_file(tmp_path, name):
    vectors = KeyedVectors(3)
    vectors.add_vectors(["May", "may", "can", "Barley", "New_York"], np.eye(3)[[0, 1, 1, 2, 0]])
    vectors.save_word2vec_format(tmp_path / name, binary=".bin" in name)
    table = general_vectors(str(tmp_path / name))
    assert list(table) == ["may", "can", "barley"]
    assert table["may"] == pytest.approx(table["can"])


def test_general_vectors_load_from_an_encoder(encoder):
    assert {"miller", "shall"} <= general_vectors(encoder).keys()


def test_a_student_learns_from_an_ensemble_without_labels(tiny):
    ensemble = Ensemble([tiny, train(TINY, toy(), replace(QUICK, seed=1))])
    assert train(TINY, distil(TEXTS, ensemble), QUICK).score(toy()).accuracy == 1


def test_variations_recombine_statements_and_repeat_with_their_seed():
    variations = Variations(["The miller shall weigh barley.", "A drover may stamp hides."])
    drawn = variations.draw(500, Random(0))
    assert {"the miller may stamp hides", "a drover need not stamp hides", "weigh barley"} <= {
        *drawn
    }
    assert all(drawn) and drawn == variations.draw(500, Random(0))


def test_variations_swap_a_rare_word_for_its_neighbour(monkeypatch):
    monkeypatch.setattr("classifier.variations.KEPT_WORDS", 1)
    monkeypatch.setattr("classifier.variations.NEIGHBOURS", 2)
    angles = {"casks": 0.0, "kegs": 0.1, "barley": 2.0, "oats": 2.1}
    table = {word: np.array([np.cos(a), np.sin(a)]) for word, a in angles.items()}
    drawn = Variations(["Barley", "Barley", "Casks"], [table]).draw(200, Random(0))
    assert {word for text in drawn for word in text.split()} == {"barley", "casks", "kegs"}


def test_a_large_training_set_leaves_room_for_phrases(monkeypatch):
    monkeypatch.setattr("classifier.chain.MAX_WORDS", 10)
    vectors = {"phrase": {"shall_not": np.ones(4, np.float32)}}
    chain = replace(TINY, branches=(("phrase",),))
    network = train(chain, toy(), Settings(epochs=1), vectors=vectors).network
    words = network.vocabulary()[0]["words"]
    assert len(words) == 10 and "shall_not" in words


def test_word_vectors_can_be_held_still(tiny):
    further = train(tiny, UNSEEN, replace(QUICK, epochs=1, vector_rate=1e-9))
    before, after = (model.network.state_dict() for model in (tiny, further))
    still = [name for name in before if torch.equal(before[name], after[name])]
    assert still == ["branches.0.embedding.weight"]


def test_no_invented_statement_repeats_the_check_set():
    checks, invented = NearCopies(e.text for e in check_set()), invented_examples()
    assert len(invented) > 4000
    assert [e.text for e in invented if e.text in checks] == []


def test_skimming_passes_over_learnt_statements_and_keeps_their_weight():
    examples = toy() * 20
    learnt = {e.text for e in examples if e.label == "obligation"}
    kept = skimmed(examples, learnt, 0.75, Random(0))
    assert {e.text for e in examples} - learnt == {e.text for e in kept if e.weight == 1}
    weights = [e.weight for e in kept if e.text in learnt]
    assert set(weights) == {4} and sum(weights) == pytest.approx(20 * len(learnt), rel=0.2)


def test_the_recipe_runs_end_to_end_and_resumes_to_the_same_model(encoder, tmp_path, monkeypatch):
    monkeypatch.setattr("classifier.recipe.invented_examples", list)
    parts = {"train": toy(), "tuning": UNSEEN, "calibration": toy(), "test": UNSEEN}
    records = [
        Record(e.text, e.label, "uncertain" if part == "train" else "random", part, part, "", "")
        for part, examples in parts.items()
        for e in examples
    ]
    data, recipe = Dataset(records, TEXTS), Recipe(encoder, ((TINY, QUICK),), 50, QUICK)
    model = rebuild(data, tmp_path, recipe)
    assert model.scores["test"]["macro_f1"] > 0.8 and model.calibration.examples == len(TEXTS)
    other_seed = replace(recipe, teachers=((TINY, replace(QUICK, seed=1)),))
    assert rebuild(data, tmp_path, other_seed).name == model.name

    monkeypatch.setattr("classifier.recipe.LEAN", 0.0)
    leaning = model.logits(TEXTS[:1]) - rebuild(data, tmp_path, recipe).logits(TEXTS[:1])
    assert [label for label, more in zip(LABELS, leaning[0], strict=True) if more > 0.3] == [
        *DUTIES
    ]
