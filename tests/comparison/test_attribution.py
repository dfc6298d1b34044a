from regwatch.law import compare, read
from tests.readers.invented import article, formex, marked


def test_an_article_put_into_an_inserted_title_is_credited_to_its_own_maker():
    first = article(1, "Lamps burn.")
    second = marked("INSERTED", article(2, "Bells ring."), name="2", by="32034R0002")
    old, new = (read(formex(marked("INSERTED", body))) for body in (first, first + second))
    (added,) = compare(old, new).provisions
    for made in (added, *added.changes):
        assert [mark.instrument for mark in made.amendments] == ["32034R0002"]
