"""A comparison and its predictions, joined into a report that is a plain value."""
