"""Loading the two invented acts through the real pipeline, and removing them."""

from django.db import transaction
from django.db.models import QuerySet

from regwatch import example
from regwatch.acts.models import Act
from regwatch.jobs.ingest import ingest, version_for
from regwatch.law import read


def example_acts() -> QuerySet[Act]:
    return Act.objects.filter(identifier__in=[example.EU_ACT, example.UK_ACT])


@transaction.atomic
def load_example() -> None:
    """Store the texts as an import would. Their reports follow from a job."""
    for data in (*example.eu_versions().values(), *example.uk_versions().values()):
        document = read(data)
        ingest(version_for(document), data, document)


def remove_example() -> None:
    example_acts().delete()
