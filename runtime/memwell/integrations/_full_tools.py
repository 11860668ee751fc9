"""The tools that the full profile adds."""

from memwell.integrations._tool import Tool

TOOLS: tuple[Tool, ...] = ()
