"""Who hears of what."""

from collections.abc import Collection, Iterable, Sequence

from django.db import transaction
from django.db.models import Case, Q, QuerySet, When

from regwatch.accounts.models import User
from regwatch.acts.models import Act, Event, Search
from regwatch.alerts.models import Delivery, Frequency, Preferences, Subscription

HEALTH = (Event.Kind.FAILING, Event.Kind.RECOVERED)


def preferences_of(user: User) -> Preferences:
    """Unsaved, for someone who has changed nothing."""
    return getattr(user, "alert_preferences", None) or Preferences(user=user)


def reachable() -> QuerySet[User]:
    people = User.objects.filter(is_active=True).exclude(alert_preferences__stopped=True)
    return people.select_related("alert_preferences")


def subscribe(user: User, act: Act, provision: str = "") -> Subscription:
    """Have them hear of the act, or of one provision. What they hear already is left alone."""
    subscription = subscription_of(user, act)
    if subscription.active:
        if provision and not subscription.covers(provision):
            subscription.provisions.append(provision)
    else:
        subscription.provisions = [provision] if provision else []
        subscription.frequency = _first_frequency(user)
    return save_subscription(subscription)


@transaction.atomic
def subscribe_all(user: User, acts: Collection[Act]) -> None:
    """As `subscribe` does for a whole act, in a few queries for any number."""
    frequency = _first_frequency(user)
    declined = user.subscriptions.filter(act__in=acts, frequency=Frequency.NEVER)
    declined.update(frequency=frequency, provisions=[])
    Subscription.objects.bulk_create(
        (Subscription(user=user, act=act, frequency=frequency) for act in acts),
        ignore_conflicts=True,
    )
    _reschedule(user)


def _first_frequency(user: User) -> str:
    usual = preferences_of(user).usual_frequency
    return Frequency.AT_ONCE if usual == Frequency.NEVER else usual


def unsubscribe(user: User, act: Act) -> Subscription:
    subscription = subscription_of(user, act)
    subscription.frequency = Frequency.NEVER
    return save_subscription(subscription)


@transaction.atomic
def unfollow(user: User, search: Search) -> None:
    search.followers.remove(user)
    if not search.followers.exists():
        search.delete()


@transaction.atomic
def save_subscription(chosen: Subscription) -> Subscription:
    fields = {name: getattr(chosen, name) for name in ("frequency", "provisions", "duties_only")}
    saved, _ = Subscription.objects.update_or_create(fields, user=chosen.user, act=chosen.act)
    _reschedule(chosen.user)
    return saved


@transaction.atomic
def save_preferences(preferences: Preferences) -> None:
    preferences.save()
    _reschedule(preferences.user)


def _reschedule(user: User) -> None:
    """Move the alerts that wait for a digest to wherever the person now wants them."""
    waiting = Delivery.objects.waiting().filter(user=user).exclude(event__kind__in=HEALTH)
    for act in Act.objects.filter(pk__in=waiting.values("event__act")):
        subscription = subscription_of(user, act)
        # Those no longer wanted are dropped by the next gathering.
        frequency = subscription.frequency if subscription.active else Frequency.AT_ONCE
        waiting.filter(event__act=act).update(frequency=frequency)


def subscription_of(user: User, act: Act) -> Subscription:
    """The one that holds for them: unsaved if it follows from their preferences alone."""
    return Subscription.objects.filter(user=user, act=act).first() or _implied(user, act)


def listed_acts(user: User) -> QuerySet[Act]:
    """Each act that is watched or that they chose, with those that they hear of first."""
    acts = Act.objects.filter(Q(watched=True) | Q(pk__in=user.subscriptions.values("act")))
    heard = Case(When(pk__in=subscribed_acts(user).values("pk"), then=0), default=1)
    return acts.order_by(heard, "title", "pk")


def subscriptions_of(user: User, act_ids: Sequence[int]) -> list[Subscription]:
    """As `subscription_of`, for each of these."""
    acts = Act.objects.in_bulk(act_ids)
    rows = user.subscriptions.filter(act__in=act_ids).select_related("act")
    chosen = {row.act_id: row for row in rows}
    return [chosen.get(pk) or _implied(user, acts[pk]) for pk in act_ids]


def subscribed_acts(user: User, *frequencies: Frequency) -> QuerySet[Act]:
    """The acts that they hear of, or those that they hear of so often."""
    frequencies = frequencies or (Frequency.AT_ONCE, Frequency.DAILY, Frequency.WEEKLY)
    chosen = user.subscriptions.all()
    wanted = Q(pk__in=chosen.filter(frequency__in=frequencies).values("act"))
    if preferences_of(user).usual_frequency in frequencies:
        wanted |= Q(watched=True) & ~Q(pk__in=chosen.values("act"))
    return Act.objects.filter(wanted)


def audience(event: Event) -> list[Subscription]:
    """Everyone who hears of such an event, each with how and how much they want to."""
    people = reachable()
    if event.kind in HEALTH:
        return _at_once(_minding_health(event, people))
    if event.act:
        chosen = {row.user_id: row for row in event.act.subscriptions.all()}
        held = (chosen.get(user.pk) or _implied(user, event.act) for user in people)
        return [subscription for subscription in held if subscription.active]
    return _at_once(people.filter(pk__in=_followers(event)))


def still_wanted(delivery: Delivery) -> bool:
    """False once they have said no. That an act is no longer watched takes back no alert."""
    event, user = delivery.event, reachable().filter(pk=delivery.user_id).first()
    if user is None:
        return False
    if event.kind in HEALTH:
        return preferences_of(user).health
    if event.act_id is None:
        return _followers(event).filter(pk=user.pk).exists()
    chosen = user.subscriptions.filter(act=event.act_id).first()
    return chosen.active if chosen else preferences_of(user).every_act != Frequency.NEVER


def _followers(event: Event) -> QuerySet[User]:
    return event.search.followers.all() if event.search else User.objects.none()


def _minding_health(event: Event, people: QuerySet[User]) -> Iterable[User]:
    acts = set(filter(None, [event.act_id, *event.details.get("acts", ())]))
    followers = set(_followers(event))
    for user in people.exclude(alert_preferences__health=False):
        theirs = subscribed_acts(user).values_list("pk", flat=True)
        if user.is_admin or user in followers or acts.intersection(theirs):
            yield user


def _at_once(people: Iterable[User]) -> list[Subscription]:
    return [Subscription(user=user) for user in people]


def _implied(user: User, act: Act) -> Subscription:
    frequency = preferences_of(user).usual_frequency if act.watched else Frequency.NEVER
    return Subscription(user=user, act=act, frequency=frequency)
