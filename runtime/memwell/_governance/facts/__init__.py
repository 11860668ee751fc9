"""Keeping facts and conflicts true to the moments that state them, inside a transaction."""
