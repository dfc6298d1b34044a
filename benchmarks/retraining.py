"""The default run, through the real job and its process, on statements from the corpus.

    python -m benchmarks.retraining [CASE...]

Each case starts from the shipped model, with no data set. A rule is measured on acts that are not
stored, and macro-F1 on acts that the shipped model was not trained on.
"""

import os
import re
import resource
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import classifier
from benchmarks.retraining_material import material
from classifier.examples import Example
from classifier.overlap import NearCopies

CORRECTIONS = 100
STORED = 20_000
# The wording that a team overrules, its label for it, and how many statements it has stored.
RULES = {
    "may-only": (r"\bmay only\b", "obligation", STORED),
    "member-states-may": (r"^Member States may\b", "permission", STORED),
    "deemed": (r"\bshall be deemed\b", "obligation", STORED),
    "may-only-small-store": (r"\bmay only\b", "obligation", 500),
}
CASES = [*RULES, "random", "mistakes"]
DEFAULT = ["may-only", "random"]


def main(cases):
    if unknown := set(cases).difference(CASES):
        sys.exit(f"No case {min(unknown)}. There are: {', '.join(CASES)}.")
    found, shipped = material(Path(os.environ["REGWATCH_CORPUS"])), classifier.load()
    lines = [
        f"Parent: {shipped.name}",
        "",
        "| case | follows the rule | macro-F1 on the rest | held back: right | check set: right "
        "| verdict | seconds | CPU seconds |",
        "|---|---|---|---|---|---|---|---|",
    ]
    print(*lines, sep="\n")
    for case in cases:
        lines.append(f"| {case} | {' | '.join(measure(case, found, shipped))} |")
        print(lines[-1], flush=True)
    out = Path(__file__).with_name("out")
    out.mkdir(exist_ok=True)
    (out / "retraining.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


def measure(case, found, shipped):
    wording, label, stored = RULES.get(case, ("$^", "", STORED))
    unseen, rest = [], [e for e in found.test if not re.search(wording, e.text)]
    if case == "random":
        random = Random(0)
        texts = random.sample(found.ours[:stored], CORRECTIONS)
        corrections = [Example.labelled(text, random.choice(classifier.LABELS)) for text in texts]
    elif case == "mistakes":
        said = shipped.predict(example.text for example in found.hard)
        wrong = [e for e, p in zip(found.hard, said, strict=True) if p.label != e.label]
        corrections = Random(0).sample(wrong, CORRECTIONS)
    else:
        kind = [text for text in [*found.ours, *found.others] if re.search(wording, text)]
        corrections = [Example.labelled(text, label) for text in kind[:CORRECTIONS]]
        seen = NearCopies(
            text for text in found.ours + kind[:CORRECTIONS] if re.search(wording, text)
        )
        unseen = [text for text in kind[CORRECTIONS:] if text not in seen]

    run, candidate, seconds, cpu = retrain(found.ours[:stored], corrections)
    followed = sum(prediction.label == label for prediction in candidate.predict(unseen))
    before, after = (model.score(rest).macro_f1 for model in (shipped, candidate))
    checks, held_back = (_right(trial) for trial in run.findings["trials"])
    return [
        f"{followed / len(unseen):.1%} of {len(unseen)}" if unseen else "",
        f"{before:.4f} → {after:.4f} on {len(rest):,}",
        held_back,
        checks,
        run.verdict,
        f"{seconds:.0f}",
        f"{cpu:.0f}",
    ]


def retrain(stored, corrections):
    from regwatch.accounts.models import User
    from regwatch.acts.models import Statement
    from regwatch.acts.store import store_statements
    from regwatch.jobs import rescore
    from regwatch.jobs import retrain as job
    from regwatch.jobs.runner import drain
    from regwatch.labels.models import Correction
    from regwatch.labels.registry import active_model, folder_of
    from regwatch.law.text import fingerprint
    from regwatch.training.options import Options

    Correction.objects.all().delete()
    Statement.objects.all().delete()
    by, _ = User.objects.get_or_create(email="reviewer@example.com")
    ids = store_statements([*stored, *(example.text for example in corrections)])
    Correction.objects.bulk_create(
        Correction(statement_id=ids[e.text], fingerprint=fingerprint(e.text), label=e.label, by=by)
        for e in corrections
    )
    # In use, statements are classified as they arrive.
    while rescore.classify_more(active_model()):
        pass
    started, cpu = time.perf_counter(), _cpu_seconds()
    run = job.start(Options(), "by the benchmark")
    drain(job.retrain)
    seconds, cpu = time.perf_counter() - started, _cpu_seconds() - cpu
    run.refresh_from_db()
    if run.candidate is None:
        sys.exit(run.log)
    print(*(f"  {rule}\n" for rule in run.rules), sep="", end="", file=sys.stderr)
    return run, classifier.load(folder_of(run.candidate)), seconds, cpu


def _right(trial):
    count = trial["active"]["count"]
    before, after = (round(trial[model]["accuracy"] * count) for model in ("active", "candidate"))
    return f"{before} → {after} of {count}"


def _cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


if __name__ == "__main__":
    from regwatch.home import open_home

    with tempfile.TemporaryDirectory() as home:
        for name in ("DATABASE_URL", "REDIS_URL", "REGWATCH_DATASET"):
            os.environ.pop(name, None)
        os.environ["REGWATCH_HOME"] = home
        open_home()
        main(sys.argv[1:] or DEFAULT)
