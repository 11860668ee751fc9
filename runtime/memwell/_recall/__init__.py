"""Indexes, ranking, packing and rendering. No I/O."""
