"""memwell inside agent frameworks, and over MCP. Each module needs the extra of its own name.

`chat` and `tools`, for loops written directly on a model's API, need none.
"""

from memwell.integrations._bridge import Options

__all__ = ["Options"]
