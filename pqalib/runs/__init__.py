"""Mapping a function over cases, result files and studies."""
