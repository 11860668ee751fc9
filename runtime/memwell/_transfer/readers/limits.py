"""What an import refuses. docs/import.md states the same figures."""

from typing import Final

MIB: Final = 1024 * 1024

RECORD_CHARS: Final = 64 * MIB
"""One conversation, line or row. A file of records can be of any size."""
DOCUMENT_CHARS: Final = 16 * MIB
NESTING: Final = 100
ZIP_BYTES: Final = 16 * 1024 * MIB
ZIP_MEMBERS: Final = 200_000
ZIP_DEPTH: Final = 2
ZIP_RATIO: Final = 500
ZIP_RATIO_FROM: Final = 16 * MIB
"""Small files may shrink by any ratio."""
