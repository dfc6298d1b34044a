"""Prints random changes from the corpus, for a reader to judge their pairing and signals.

    python -m benchmarks.sample_changes [SEED] [--signals]

Provisions are drawn first, then one change of each, so that a few huge annex tables do not fill
the sample. With --signals, only changes that have a signal are drawn, and more of them.
"""

import random
import sys

from rapidfuzz import fuzz, process

from benchmarks.answer_key import corpus, document, file_of, pairs
from regwatch.analysis.wording import marked, signal_in_words
from regwatch.law import compare
from regwatch.law.changes import Change, ProvisionChange

SIZE = 150 if "--signals" in sys.argv else 100


def main() -> None:
    chance = random.Random(next((int(word) for word in sys.argv[1:] if word.isdigit()), 0))
    entries = []
    for pair in pairs(corpus()):
        old, new = (document(file_of(version, "formex", "clml")) for version in pair[:2])
        for provision in compare(old, new).provisions:
            changes = [c for c in provision.changes if c.signals or "--signals" not in sys.argv]
            if changes:
                entries.append(f"{new.version} {_shown(chance.choice(changes), provision)}")
    for number, entry in enumerate(chance.sample(entries, SIZE), 1):
        print(f"{number}. {entry}")


def _shown(change: Change, provision: ProvisionChange) -> str:
    sides = [statement for statement in (change.old, change.new) if statement]
    place = " → ".join(dict.fromkeys(statement.citation for statement in sides))
    lines = [f"{place}, {change.kind}: {marked(change.redline)}"]
    lines += [f"* {signal_in_words(signal)}" for signal in change.signals]
    if len(sides) == 1:
        # A pair that was missed shows as a near twin among the unpaired of the other version.
        others = [
            other
            for c in provision.changes
            if not (c.old and c.new) and (other := c.old if change.new else c.new)
        ]
        if nearest := process.extractOne(
            sides[0].words, [other.words for other in others], scorer=fuzz.token_sort_ratio
        ):
            lines.append(f"? nearest unpaired, {others[nearest[2]].citation}: {nearest[0]}")
    return "\n    ".join(lines)


if __name__ == "__main__":
    main()
