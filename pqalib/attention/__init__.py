"""Where a vision-language model looks, and whether that differs between groups of images."""

from __future__ import annotations

from pqalib.lazy import exports

__all__, __getattr__, __dir__ = exports(
    __name__,
    {
        "attention.adapters": ["Adapter", "find_views", "register_adapter"],
        "attention.geometry": ["View"],
        "attention.groups": ["load_image_groups"],
        "attention.hooks": ["capture"],
        "attention.comparison": ["embed", "group_differences", "group_means", "separation"],
        "attention.traces": ["trace_attention"],
        "attention.vectors": ["measure_attention"],
    },
)
