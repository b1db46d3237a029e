"""JSON schemas in the form that every server's strict mode accepts."""

from __future__ import annotations

from typing import Any

SHARE = {"type": "number", "minimum": 0, "maximum": 1}


def closed_object(**properties: Any) -> dict[str, Any]:
    """An object with exactly these fields, in this order."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
