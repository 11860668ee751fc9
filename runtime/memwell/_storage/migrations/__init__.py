"""Numbered migrations. One that has been released is never edited; a change is a new number."""

from memwell._storage.migrations import m001_records

SQLITE = (m001_records.SQLITE,)
