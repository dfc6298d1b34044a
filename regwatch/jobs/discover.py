"""Finding an act by its name, and standing searches for new acts."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from regwatch.accounts.models import User
from regwatch.acts.models import Act, Event, Search
from regwatch.alerts.announce import announce
from regwatch.jobs.health import FAILURES_BEFORE_TELLING
from regwatch.jobs.publishers import back_off, client_for
from regwatch.jobs.queue import Later, commit, task
from regwatch.jobs.watch import identify
from regwatch.law.identifiers import Source, source_of
from regwatch.sources import contract, names
from regwatch.sources.contract import Found
from regwatch.sources.errors import SourceError

MAX_WORDS_LENGTH = 200
SHOWN = 20
NEWEST = 500
# An act can be published, or given its subjects, months after the date that it bears.
LOOK_BACK = timedelta(days=180)
_POLLS_BETWEEN_SEARCHES = 6


class InvalidSearch(ValueError):
    """The message says what to change."""


@dataclass(frozen=True)
class Findings:
    acts: list[Found]
    problems: list[str]  # a publisher that could not be asked


def find(words: str, *, ask_publishers: bool = True) -> Findings:
    """Acts by common name or title: the best known first, then those stored, then the rest."""
    words = _tidy(words)
    if not any(char.isalnum() for char in words):
        return Findings([], [])
    stored = Act.objects.exclude(title="")
    for word in words.split():
        stored = stored.filter(title__icontains=word)
    exact = names.known_as(words)
    found = [
        *filter(None, [exact]),
        *names.with_words(words),
        *(Found(act.identifier, act.title) for act in stored[:SHOWN]),
    ]
    problems = []
    for source in Source if ask_publishers and not exact else ():
        try:
            found += client_for(source).search(contract.Search(words), SHOWN)
        except SourceError as error:
            problems.append(str(error))
    first: dict[str, Found] = {}
    for each in found:
        first.setdefault(each.act, each)
    return Findings(list(first.values()), problems)


@transaction.atomic
def follow(user: User, source: str, words: str = "", subject: str = "", under: str = "") -> Search:
    """Tell the user of acts that meet all these conditions, from now on."""
    words, subject, under = _tidy(words.lower()), _tidy(subject), under.strip() and identify(under)
    if not (subject or under or any(char.isalnum() for char in words)):
        raise InvalidSearch("Give some title words, a EuroVoc subject, or a parent act.")
    if (source != Source.EURLEX and (subject or under)) or source_of(under or "3") != Source.EURLEX:
        raise InvalidSearch("New UK acts can be watched for only by title words.")
    search, created = Search.objects.get_or_create(
        source=Source(source), words=words, subject=subject, under=under
    )
    search.followers.add(user)
    if created:
        discover.enqueue(search.pk)
    return search


@task("discover")
def discover(search_id: int) -> None:
    search = Search.objects.filter(pk=search_id).first()
    if search is None:
        return
    since = ((search.checked or timezone.now()) - LOOK_BACK).date()
    wait = settings.POLL_INTERVAL * _POLLS_BETWEEN_SEARCHES
    conditions = contract.Search(search.words, search.subject, search.under, since)
    answer: list[Found] | SourceError
    try:
        answer = client_for(search.source).search(conditions, NEWEST)
    except SourceError as error:
        answer, wait = error, back_off(search.failures + 1, error, wait)
    with commit():
        if search := Search.objects.select_for_update().filter(pk=search_id).first():
            if isinstance(answer, SourceError):
                _record_failure(search, answer)
            else:
                _record_found(search, answer)
            search.save()
    raise Later(wait)


def _record_found(search: Search, found: list[Found]) -> None:
    if search.failures >= FAILURES_BEFORE_TELLING:
        _tell(search, Event.Kind.RECOVERED, "is working again, and has caught up")
    new = {each.act: each for each in reversed(found) if each.act not in search.seen}
    # What the first run finds was there before anybody asked.
    for each in new.values() if search.checked else ():
        announce(
            search.events.create(
                key=f"new-act:{search.pk}:{each.act}",
                kind=Event.Kind.NEW_ACT,
                instrument=each.act,
                title=each.title,
                published=each.adopted,
            )
        )
    search.seen += new
    search.checked, search.failures, search.problem = timezone.now(), 0, ""


def _record_failure(search: Search, error: SourceError) -> None:
    search.failures, search.problem = search.failures + 1, str(error)
    if search.failures == FAILURES_BEFORE_TELLING:
        _tell(search, Event.Kind.FAILING, "is failing, so new acts may go unnoticed")


def _tell(search: Search, kind: Event.Kind, happening: str) -> None:
    announce(
        search.events.create(
            key=f"{kind}:search:{search.pk}:{timezone.now().isoformat()}",
            kind=kind,
            title=f"The search “{search}” {happening}.",
            details={"source": Source(search.source).label, "acts": [], "problem": search.problem},
        )
    )


def _tidy(text: str) -> str:
    if len(text) > MAX_WORDS_LENGTH:
        raise InvalidSearch(f"A search can have at most {MAX_WORDS_LENGTH} characters.")
    printable = "".join(char if char.isprintable() and char not in '"“”' else " " for char in text)
    return " ".join(printable.split())
