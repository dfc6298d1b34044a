"""The readers on real acts. `python -m benchmarks.reading` makes the same checks on every file."""

import pytest

from regwatch.law import UnreadableDocument, read, read_path, snapshot_of
from tests.readers.text_nodes import FORMATS, lost


@pytest.mark.parametrize(("name", "step"), [("Formex", 12), ("HTML", 12), ("CLML", 2)])
def test_every_text_node_is_placed_or_skipped_for_a_named_reason(corpus, name, step):
    pattern, nodes = FORMATS[name]
    checked = 0
    for path in sorted(corpus.glob(pattern))[::step]:
        data = snapshot_of(path)
        try:
            document = read(data)
        except UnreadableDocument as error:
            assert "PDF" in str(error) or ".contents" in path.name
            continue
        if not document.repealed:
            assert lost(document, nodes(data)) == [], path
            checked += 1
    assert checked > 40


def test_the_check_notices_text_that_a_reader_drops(corpus):
    act = corpus / "eu/acts/32015L0849"
    older = read_path(act / "02015L0849-20180709.fmx4")
    assert lost(older, FORMATS["Formex"][1](snapshot_of(act / "02015L0849-20241230.fmx4")))


def test_deleted_points_are_absent_from_both_formats(corpus):
    for ending in ("fmx4", "xhtml"):
        document = read_path(corpus / f"eu/acts/32015L0849/02015L0849-20241230.{ending}")
        cited = {s.citation for p in document.provisions for s in p.statements}
        assert [f"Article 2(1)(3)({point})" in cited for point in "fghi"] == [
            True,
            False,
            False,
            True,
        ]


def test_captured_error_pages_are_refused(corpus):
    pages = [
        *corpus.glob("eu/not-a-law/*"),
        *corpus.glob("eu/http/*"),
        *corpus.glob("eu/notices/*"),
    ]
    assert pages
    for path in pages:
        with pytest.raises(UnreadableDocument):
            read_path(path)
