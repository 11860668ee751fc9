"""memwell: an async memory runtime for AI agents."""
