"""The parts of `memwell.integrations.http`."""
