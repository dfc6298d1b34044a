"""Celery. The database is the queue of record, so the broker may lose any message."""

import ssl

from django.core.exceptions import ImproperlyConfigured

from regwatch.settings.environment import number, text

REDIS_URL = text("REDIS_URL")
# Celery would take a bare host for a RabbitMQ server, and wait for it for ever.
if REDIS_URL and "://" not in REDIS_URL:
    raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0")

# A job whose worker has been silent for this long is given to another.
JOB_LEASE_SECONDS = number("REGWATCH_LEASE_SECONDS", 60, 0.1)

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_timeout": 5, "socket_connect_timeout": 2} if REDIS_URL else {"polling_interval": 0.05}
)
# Left to itself, kombu accepts any certificate.
CELERY_BROKER_USE_SSL = REDIS_URL.startswith("rediss:") and {"ssl_cert_reqs": ssl.CERT_REQUIRED}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
# With a prefetch limit the in-process broker stalls in steps of two seconds.
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if REDIS_URL else 0

# Beat only asks "what is due?", so it needs no memory, and a second beat does no harm.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    queue: {
        "task": "regwatch.work",
        "schedule": seconds,
        "args": [queue],
        "options": {"queue": queue, "expires": 30},
    }
    for queue, seconds in {"default": 1, "training": 5}.items()
}
