from django import template

from regwatch.accounts.models import User
from regwatch.acts.models import Act
from regwatch.alerts.models import Email, Subscription
from regwatch.alerts.subscriptions import subscription_of

register = template.Library()

TONES = {Email.State.SENT: "good", Email.State.REFUSED: "bad", Email.State.KEPT: "warning"}


@register.simple_tag
def subscription(user: User, act: Act) -> Subscription:
    return subscription_of(user, act)


@register.filter
def covers(held: Subscription, provision: str) -> bool:
    return held.covers(provision)


@register.filter
def tone(email: Email) -> str:
    """The class of an email's badge or notice."""
    return TONES.get(Email.State(email.state), "warning" if email.error else "")
