"""The extraction plug: entities, dates, relations, categories, a summary and facts, by rules alone."""

from memwell_plugs.extraction._plug import extract

__all__ = ["extract"]
