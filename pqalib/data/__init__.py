"""Benchmarks, users' files, typed rubrics, images and knowledge sources."""
