"""Reads the whole corpus: what is refused, whether text is lost, whether the formats agree."""

from collections import Counter
from pathlib import Path

from benchmarks import answer_key
from regwatch.law import Document, UnreadableDocument, compare, read, read_path, snapshot_of
from tests.readers.text_nodes import FORMATS, lost


def check_files(corpus: Path) -> None:
    print("| format | files | read | text nodes | not placed or skipped |\n|---|---|---|---|---|")
    notes: Counter[str] = Counter()
    for name, (pattern, nodes_of) in FORMATS.items():
        paths = sorted(corpus.glob(pattern))
        readable = nodes_seen = nodes_lost = 0
        for path in paths:
            data = snapshot_of(path)
            try:
                document = read(data)
            except UnreadableDocument as error:
                notes[f"refused, as {error}"] += 1
                continue
            readable += 1
            if not document.repealed:
                nodes = [node for node in nodes_of(data) if node[0].strip()]
                missing = lost(document, nodes)
                nodes_seen += len(nodes)
                nodes_lost += len(missing)
                notes.update(f"not placed in {path.name}: {text[:60]!r}" for text in missing)
        print(f"| {name} | {len(paths):,} | {readable:,} | {nodes_seen:,} | {nodes_lost} |")
    for note, count in notes.items():
        print(f"{count} {note}")


def check_formats_agree(corpus: Path) -> None:
    seen: Counter[str] = Counter()
    differing: Counter[str] = Counter()
    for folder in sorted(corpus.glob(FORMATS["Formex"][0])):
        for page in folder.parent.glob(f"{folder.name.partition('.')[0]}.*html"):
            formex, html = read_path(folder), read_path(page)
            seen.update(_kind(name) for name in _ids(formex) | _ids(html))
            differing.update(_kind(changed.id) for changed in compare(formex, html).provisions)
    print("\n| one version, Formex against HTML | provisions | differ |\n|---|---|---|")
    for kind, count in seen.most_common():
        print(f"| {kind} | {count:,} | {differing[kind]} ({differing[kind] / count:.1%}) |")


def _ids(document: Document) -> set[str]:
    return {provision.id for provision in document.provisions}


def _kind(identifier: str) -> str:
    kind = identifier.partition("-")[0]
    return kind if kind in ("article", "annex") else "other"


if __name__ == "__main__":
    folder = answer_key.corpus()
    check_files(folder)
    check_formats_agree(folder)
