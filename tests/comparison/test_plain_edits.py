"""One-line edits of the commonest kinds, and the restylings that look like them."""

import re

import pytest

from tests.comparison.acts import only_change

# "[old|new]" marks the edit.
EDITS = [
    ("A keeper shall reply within [30 days|10 days].", "time-limit shorter"),
    ("A keeper shall reply within [one month|two weeks].", "time-limit shorter"),
    ("A keeper shall reply not later than [72|24] hours after the event.", "time-limit shorter"),
    ("A keeper shall reply within 10 [|working ]days.", "time-limit longer"),
    ("A keeper shall reply within [twenty-eight|fourteen] days.", "time-limit shorter"),
    ("A keeper shall reply within [a month|a week].", "time-limit shorter"),
    ("A keeper shall reply within [a year|six months].", "time-limit shorter"),
    ("A keeper shall report [annually|every six months].", "time-limit shorter"),
    ("A keeper shall report [once a year|twice a year].", "time-limit shorter"),
    ("A keeper shall report every [two|three] years.", "time-limit longer"),
    ("A keeper shall report every [second|third] year.", "time-limit longer"),
    ("A keeper shall submit [an annual|a quarterly] report.", "time-limit shorter"),
    ("A keeper shall reply [without undue delay|within 72 hours].", "time-limit"),
    ("A keeper shall reply[| within 5 days].", "time-limit added"),
    ("A keeper shall reply by the [tenth|fifth] working day of the month.", "time-limit shorter"),
    ("A keeper shall reply by the [15th|20th] day of the month.", "time-limit longer"),
    ("A keeper shall reply within [30|60] seconds.", "time-limit longer"),
    ("A keeper shall reply by [17:00|12:00].", "time-limit earlier"),
    ("A keeper shall keep it for [five|10] years.", "time-limit longer"),
    (
        "A keeper must reply before the end of the period of [28|21] days beginning with that day.",
        "time-limit shorter",
    ),
    ("A keeper shall allow a [30-day|14-day] period.", "time-limit shorter"),
    ("A keeper shall give [three|six] months' notice.", "time-limit longer"),
    ("The fine is EUR [10 000|5 000].", "amount lower"),
    ("The fine is [£500|£1,000].", "amount higher"),
    ("The fine is [£17.5 million|£20 million].", "amount higher"),
    ("The fine is [£5m|£2bn].", "amount higher"),
    ("The fine is [10 000 000|20 000 000] EUR.", "amount higher"),
    ("The fine is €[1.5|2] million.", "amount higher"),
    ("The rate is [5 %|2,5 %].", "amount lower"),
    ("The rate is [0,125 %|0,5 %].", "amount higher"),
    ("The rate is [5|10] per cent.", "amount higher"),
    ("A keeper shall hold [one third|one half] of it.", "amount higher"),
    ("A keeper shall hold [two thirds|three quarters] of it.", "amount higher"),
    ("A keeper shall appoint at least [one auditor|two auditors].", "amount higher"),
    ("A keeper shall employ [250|500] persons.", "amount higher"),
    ("The load shall not exceed [2000|1500] litres.", "amount lower"),
    ("A keeper shall employ [1000|2000] persons.", "amount higher"),
    ("The load shall not exceed [50kg|25kg].", "amount lower"),
    ("The load shall not exceed [0,05|0,01] mg/kg.", "amount lower"),
    ("The load shall not exceed [28|2.8] tonnes.", "amount lower"),
    ("The fine is level [3|5] on the standard scale.", "amount higher"),
    ("A child under the age of [16|13] needs consent.", "amount lower"),
    ("A keeper [may|must] keep a log.", "modal stronger"),
    ("A keeper [shall|may] keep a log.", "modal weaker"),
    ("A keeper [should|shall] keep a log.", "modal stronger"),
    ("A keeper [must|shall] keep a log.", ""),
    ("A keeper [may|is to] keep a log.", "modal stronger"),
    ("A keeper [has to|may] keep a log.", "modal weaker"),
    ("A keeper [need|must] not keep a log.", "modal stronger"),
    ("A keeper [may|shall not] keep a log.", "modal stronger, negation added"),
    ("A keeper shall [|not ]keep a log.", "negation added"),
    ("This Part [applies|does not apply] to ferries.", "negation added"),
    ("A keeper is [not |]required to keep a log.", "negation removed"),
    ("[A|No] keeper may sell a log.", "negation added"),
    ("A keeper may sail [with|without] a permit.", "negation added"),
    ("Sailing is [permitted|prohibited].", "negation added"),
    ("A keeper shall keep a log[| unless the ferry is laid up].", "exception added"),
    ("A keeper shall keep a log[, except on Sundays|].", "exception removed"),
    (
        "[|Subject to section 4, ]the keeper shall keep a log.",
        "exception added, cross-reference added",
    ),
    ("A keeper shall log all ferries[| other than tugs].", "exception added"),
    ("A keeper shall keep a log unless the ferry is laid up[| or sold].", "exception"),
    ("A keeper shall keep a log [if|unless] the ferry sails.", "exception added"),
    ("A keeper shall report by [1 May 2030|1 May 2031].", "date later"),
    ("A keeper shall report by 31 [March|January] each year.", "date earlier"),
    ("It applies from [1st April|6th April] 2030.", "date later"),
    ("It applies from [2030|2032].", "date later"),
    ("A keeper shall report by the end of [March|June].", "date later"),
    ("It applies from [2030-01-01|2031-01-01].", "date later"),
    ("It applies from [June 1, 2030|June 5, 2030].", "date later"),
    ("The [operator|council] shall keep a log.", "addressee"),
    ("[Member States|The Commission] shall keep a log.", "addressee"),
    ("The controller [|and the processor ]must keep a log.", "addressee"),
    ("Where a ferry sinks, the [owner|master] shall report it.", "addressee"),
    ("The [Secretary of State|Commissioner] may make rules.", "addressee"),
    ("The log shall be kept by the [owner|master].", "addressee"),
    ("The [owner|master] is required to keep a log.", "addressee"),
    ("It is the duty of the [owner|master] to keep a log.", "addressee"),
    ("The [owner|master] shall include the date in the log.", "addressee"),
    ("The [Treasury|Bank] must apply the rate.", "addressee"),
    ("A keeper shall comply with Article [5|6].", "cross-reference"),
    ("A keeper shall comply with section 4[(1)|(2)].", "cross-reference"),
    ("A keeper shall comply with Annex [II|III].", "cross-reference"),
    ("A keeper shall comply with Regulation (EU) [2031/12|2033/7].", "cross-reference"),
    ("A keeper shall comply with Articles 5[| and 7].", "cross-reference"),
    ("A keeper shall comply with the Ferries Act [2030|2032].", "cross-reference"),
    ("A keeper shall comply with standard EN [1234|5678].", "cross-reference"),
    ("A keeper shall sign [and|or] seal it.", "conjunction"),
    ("A keeper shall hold [at least|at most] 5 %.", "amount"),
    ("A keeper shall hold [more|less] than 5 %.", "amount"),
    ("A keeper [may|shall be empowered to] keep a log.", ""),
    ("A keeper [shall|is empowered to] keep a log.", "modal weaker"),
    ("A keeper shall log [four|six] times a year.", "time-limit shorter"),
    ("A keeper shall log between 5 [|years ]and 10 years of sailings.", ""),
    ("A keeper shall log the crew[| and the average daily load of each deck].", ""),
    ("A keeper shall log it where [more than one|at least two] of them sail.", ""),
    ("A keeper may sail provided [|that ]the log is kept.", ""),
    ("[Notwithstanding|By way of derogation from] Article 5, the keeper may sail.", ""),
    ("A keeper shall say whether it is [|or is not ]a ferry.", ""),
    ("A keeper is [eligible|ineligible].", "negation added"),
    ("A keeper shall follow the Ferry Treaty[| of 5 June 2031].", ""),
    ("A keeper shall report [by30|by 30] April 2031 to the [port|council].", ""),
    ("A keeper shall fill in form C [41.00|43.00].", ""),
    ("The owner of [a Community|an EU] ferry shall keep a log.", ""),
    ("[Each year, the|The] keeper shall keep a log.", ""),
    ("The [|relevant ]authority shall keep a log.", ""),
    ("The log shall be accompanied by a [chart|letter].", ""),
    ("The [register|report] shall include the date.", ""),
    ("A keeper shall follow [Article 5 and Article 7|Articles 5, 6 and 7].", "cross-reference"),
    (
        "A keeper obeys it[| and Directive 2031/4 of 1 May 2031 based on Article 9 of the Treaty].",
        "cross-reference added",
    ),
    (
        "A keeper obeys it[| and Decision 2031/4 of 1 May 2031 repealing Decision 2029/1].",
        "cross-reference added",
    ),
    (
        "A keeper obeys it[| and Directive 2031/4/EU of 1 May 2031 on tugs by 1 June 2032].",
        "date added, cross-reference added",
    ),
    (
        "A keeper obeys it[| and Directive 2031/4/EU of 1 May 2031 on tugs and Article 9].",
        "cross-reference added, cross-reference added",
    ),
    (
        "A keeper obeys Directive 2031/4/EU of 1 May 2031 on tugs under Article [5|6].",
        "cross-reference",
    ),
    ("The port may make rules[| amending Regulation (EU) 2031/12].", "cross-reference added"),
    ("A keeper obeys [that Directive|Directive 2031/4/EU] at sea.", ""),
    ("A keeper obeys [that Article|Article 15] at sea.", ""),
    ("A keeper obeys [Section 6 of Chapter III|Chapter III, Section 6] at sea.", ""),
    ("A keeper obeys [Art 9|Article 9] at sea.", ""),
    ("A keeper logs all ferries [not listed|other than those listed] in the book.", ""),
    ("[A keeper shall|Member States shall require keepers to] keep a log of each sailing.", ""),
    ("The [Chair|Chairperson] shall keep a log.", ""),
    ("The [|UK ]harbour body shall keep a log.", ""),
    ("The support [to the ferry |]may take the form of a loan.", ""),
    ("Every [three|four] years the keeper shall sign the log.", "time-limit longer"),
    ("If it is late, the owner[ and|,] the master [|and the mate ]shall sign it.", "addressee"),
    ("A keeper obeys Article 7 of [LHR|Regulation (EU) 2031/7] at sea.", ""),
    ("A keeper obeys [the Ferry Directive|Directive 2031/4/EU] at sea.", ""),
    ("A keeper obeys Regulation [(EC)|(EU)] No 7/2031 at sea.", ""),
    ("A keeper obeys [this paragraph|the first subparagraph] at sea.", ""),
    ("A keeper obeys [this Article|paragraphs 1 to 6] at sea.", "cross-reference added"),
    ("A keeper obeys point (b)[| of the first subparagraph] at sea.", ""),
    ("A keeper obeys point (b)[| of paragraph 2] at sea.", ""),
    ("A keeper obeys point (b) of the [first|second] subparagraph at sea.", "cross-reference"),
    ("A keeper obeys [the second paragraph|paragraph 2] at sea.", ""),
    ("A keeper obeys [Chapter 3 of Title I|Title I, Chapter 3] at sea.", ""),
    ("A keeper obeys points 2 to 9 and [|points ]14 of Annex I at sea.", ""),
    ("A keeper signs the log[| referred to in paragraph 1] at sea.", ""),
    ("A keeper signs the log[| referred to in Article 9] at sea.", "cross-reference added"),
    (
        "A keeper tells [PORTS|the port in accordance with Regulation (EU) 2031/7] of it.",
        "cross-reference added",
    ),
    ("A keeper shall wait [if|unless] the dues have [not |]been paid.", ""),
    ("A keeper may sail [on condition|provided] that the log is kept.", ""),
    ("“ferry” means [any|a] boat [listed|set out] in Annex I[| of this Regulation].", ""),
    ("“ferry” means a boat of [the Community|the Union].", ""),
    ("“ferry” means a boat under point (a) of Article [2|3].", "cross-reference, definition"),
    ("“ferry” means a boat that sails [to|from] a port.", "definition"),
    ("“ferry” means a boat that is [non-EU|non-UK].", "definition"),
]


def signals_of(edit):
    old, new = (re.sub(r"\[(.*?)\|(.*?)\]", side, edit) for side in (r"\1", r"\2"))
    return only_change(old, new).signals


@pytest.mark.parametrize("edit, expected", EDITS)
def test_a_plain_edit_gets_its_signal_and_no_other(edit, expected):
    assert ", ".join(f"{s.name} {s.direction}".strip() for s in signals_of(edit)) == expected


def test_a_regrouped_list_of_references_is_shown_whole():
    (signal,) = signals_of(
        "A keeper obeys [Articles 4, 5 and 9|Article 4, Article 6 and Article 9]."
    )
    assert (signal.old, signal.new) == ("Articles 4, 5 and 9", "Article 4, Article 6 and Article 9")


def test_a_reference_is_paired_with_the_one_that_shares_its_target():
    found = signals_of("A keeper obeys [Article 1(3) at sea and |]Article 1(4)[| and (5)] in port.")
    assert [(s.old, s.new) for s in found] == [
        ("Article 1(3)", ""),
        ("Article 1(4)", "Article 1(4) and (5)"),
    ]


def test_unrelated_references_in_a_rewritten_passage_do_not_replace_each_other():
    found = signals_of(
        "A keeper of a ferry shall keep a true log of each sailing and show it to the port"
        "[ (see also Annex II)| whenever an inspector appointed by warrant under section 75 asks]."
    )
    assert [(s.old, s.new) for s in found] == [("Annex II", ""), ("", "section 75")]


def test_an_act_named_twice_is_replaced_once():
    (signal,) = signals_of(
        "Where Directive [2029/1/EU|2031/4/EU] applies, a keeper keeps the log"
        "[| that Directive 2031/4/EU requires]."
    )
    assert (signal.old, signal.new) == ("Directive 2029/1/EU", "Directive 2031/4/EU")
