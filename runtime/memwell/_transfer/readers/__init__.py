"""Readers of other programs' files. They touch no store: `sources.read_path` yields what there is to remember."""
