from django.core.cache.backends.locmem import LocMemCache
from rest_framework.throttling import UserRateThrottle


class PerPerson(UserRateThrottle):
    """Stops a script that has gone into a loop from slowing the site for everyone."""

    rate = "1200/minute"
    # In each web process: counting in the database would make every read wait for its write lock.
    cache = LocMemCache("api", {"OPTIONS": {"MAX_ENTRIES": 10_000}})
