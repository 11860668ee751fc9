"""The secret detection plug. It proposes; the runtime seals."""

from memwell_plugs.secrets._plug import detect_secrets

__all__ = ["detect_secrets"]
