"""Puts an agent's own functions behind bridle's gate. `Bridle` blocks, and `AsyncBridle` is for asyncio."""

from ._async import AsyncBridle
from ._sync import Bridle
from ._types import Approval, BridleError, Call, Conversation, Event, Harmless, Principal, Run, Unreported

__all__ = [
    "Approval",
    "AsyncBridle",
    "Bridle",
    "BridleError",
    "Call",
    "Conversation",
    "Event",
    "Harmless",
    "Principal",
    "Run",
    "Unreported",
]
