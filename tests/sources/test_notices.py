from datetime import date

from regwatch.acts.models import Event
from regwatch.alerts.models import Delivery
from regwatch.jobs.round import run_round
from tests.sources.conftest import EU_ACT, UK_ACT, events, publish
from tests.sources.test_polling import load
from tests.standins.invented import duties, formex

AMENDER = "32099R0002"
ORDER = "uksi/2099/5"


def pending():
    found = Event.objects.filter(kind="pending", closed=None).order_by("pk")
    return list(found.values_list("instrument", "applies_from", "provisions"))


def consolidate(eurlex, day, n, **options):
    name = f"02099R0001-{day}"
    eurlex.publish(EU_ACT, name, formex(EU_ACT, name, duties(n), **options))


def test_an_eu_amendment_is_pending_until_the_text_of_its_date_arrives(publishers, eurlex, admin):
    load(eurlex, EU_ACT, 0, 1)
    eurlex.relate(AMENDER, "amends", EU_ACT, "2025-12-01", "2026-01-01", ["AR 10", "AR 2 PA 1"])
    eurlex.relate(AMENDER, "amends", EU_ACT, "2025-12-01", "2040-01-01", ["AN I "])
    run_round()
    run_round(sweep=True)
    later = (AMENDER, date(2040, 1, 1), ["annex-i"])
    assert sorted(pending()) == [(AMENDER, date(2026, 1, 1), ["article-2", "article-10"]), later]
    assert Delivery.objects.count() == 2

    eurlex.publish(EU_ACT, "02099R0001-20260101")
    run_round()
    assert len(pending()) == 2
    consolidate(eurlex, "20260101", 2, amended_by=AMENDER)
    run_round()
    assert pending() == [later]
    assert events() == ["pending", "pending", "version"]


def test_an_amendment_that_comes_with_its_text_was_never_pending(publishers, eurlex):
    load(eurlex, EU_ACT, 0, 1)
    eurlex.relate(AMENDER, "amends", EU_ACT, "2025-12-01", "2026-01-01")
    consolidate(eurlex, "20260101", 2)
    run_round()
    assert events() == ["version"]


def test_a_text_dated_ahead_does_not_hide_a_later_amendment(publishers, eurlex):
    consolidate(eurlex, "20500101", 2)
    load(eurlex, EU_ACT, 0)
    eurlex.relate(AMENDER, "amends", EU_ACT, "2025-12-01", "2026-01-01")
    run_round()
    assert events() == ["pending"]


def test_the_first_listing_shows_what_is_pending_and_alerts_nobody(publishers, eurlex, admin):
    eurlex.relate("32099R0003", "amends", EU_ACT, "2020-01-01", "2020-01-05")
    eurlex.relate(AMENDER, "amends", EU_ACT, "2025-12-01", "2026-01-01")
    eurlex.relate(f"{EU_ACT}R(01)", "corrects", EU_ACT)
    load(eurlex, EU_ACT, 0, 1)
    assert pending() == [(AMENDER, date(2026, 1, 1), [])]
    assert Event.objects.filter(kind="corrigendum").count() == 1
    assert not Delivery.objects.exists()


def test_a_corrigendum_is_an_event_even_with_no_english_text(publishers, eurlex):
    load(eurlex, EU_ACT, 0, 1)
    eurlex.relate(f"{EU_ACT}R(01)", "corrects", EU_ACT)
    eurlex.add_work(f"{EU_ACT}R(01)", "", english=False)
    run_round()
    assert events("kind", "instrument") == [("corrigendum", f"{EU_ACT}R(01)")]


def test_a_repeal_is_announced_ahead_and_again_with_its_stub(publishers, eurlex):
    load(eurlex, EU_ACT, 0, 1)
    eurlex.relate(AMENDER, "repeals", EU_ACT, "2025-12-01", "2040-01-01")
    run_round()
    assert events("kind", "applies_from") == [("repeal", date(2040, 1, 1))]
    consolidate(eurlex, "20400101", 1, repealed_by=AMENDER)
    run_round()
    assert events() == ["repeal", "repeal"]


def test_a_repeal_that_comes_with_its_stub_is_one_event(publishers, eurlex):
    load(eurlex, EU_ACT, 0, 1)
    eurlex.relate(AMENDER, "repeals", EU_ACT, "2025-12-01", "2026-01-01")
    consolidate(eurlex, "20260101", 1, repealed_by=AMENDER)
    run_round()
    assert events() == ["repeal"]


def test_uk_effects_alert_as_they_grow_and_close_as_they_are_applied(publishers, uk):
    load(uk, UK_ACT, 0, 1)
    uk.set_effects(UK_ACT, (ORDER, 1, None))
    run_round()
    assert pending() == [(ORDER, None, ["section-1"])]

    day = date(2030, 1, 1)
    for sections in ([1], [1, 2]):
        uk.set_effects(UK_ACT, *((ORDER, section, day) for section in sections))
        run_round()
    assert pending() == [(ORDER, day, ["section-1"]), (ORDER, day, ["section-2"])]

    uk.set_effects(UK_ACT, (ORDER, 2, day))
    (name,) = publish(uk, UK_ACT, 2)
    uk.misbehave("503", on=name)
    run_round()
    assert len(pending()) == 2
    uk.behave()
    run_round()
    assert pending() == [(ORDER, day, ["section-2"])]
    assert events() == ["pending"] * 3 + ["version"]


def test_an_effect_that_flickers_in_the_publishers_cache_alerts_once(publishers, uk):
    load(uk, UK_ACT, 0, 1)
    for effects in ([(ORDER, 1, None)], [], [(ORDER, 1, None)]):
        uk.set_effects(UK_ACT, *effects)
        run_round()
    assert (events(), len(pending())) == (["pending"], 1)
