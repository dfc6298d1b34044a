from regwatch.acts.models.acts import Act, Event, Snapshot, Version
from regwatch.acts.models.texts import Part, Placement, Provision, Statement
from regwatch.acts.models.watching import Notice, Publisher, Search

__all__ = [
    "Act",
    "Event",
    "Notice",
    "Part",
    "Placement",
    "Provision",
    "Publisher",
    "Search",
    "Snapshot",
    "Statement",
    "Version",
]
