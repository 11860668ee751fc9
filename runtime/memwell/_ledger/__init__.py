"""Records as rules see them: reading a snapshot, and changing a scope inside a transaction."""
