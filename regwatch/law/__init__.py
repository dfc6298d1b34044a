"""Reads legislation into provisions and statements, and compares two versions of an act."""

from regwatch.law.changes import DifferentActs
from regwatch.law.comparison import compare
from regwatch.law.document import Document, NoText, Provision, Statement, UnreadableDocument
from regwatch.law.readers import read, read_path, snapshot_of

__all__ = [
    "DifferentActs",
    "Document",
    "NoText",
    "Provision",
    "Statement",
    "UnreadableDocument",
    "compare",
    "read",
    "read_path",
    "snapshot_of",
]
