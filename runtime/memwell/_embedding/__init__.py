"""Embedders, and calling them safely."""
