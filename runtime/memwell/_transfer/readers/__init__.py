"""Readers of other programs' files. They touch no store: `walk.Walk` yields what there is to remember."""
