"""Rules that turn moments into knowledge: observations, duplicates, ageing, summaries, skills and reflection."""
