from regwatch.acts.models.acts import Act, Event, Snapshot, Version
from regwatch.acts.models.texts import Part, Placement, Provision, Statement

__all__ = ["Act", "Event", "Part", "Placement", "Provision", "Snapshot", "Statement", "Version"]
