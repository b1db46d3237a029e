"""The public benchmarks, each read from its own format."""

from pqalib.data.benchmarks.catalog import BENCHMARKS, Benchmark
from pqalib.data.benchmarks.store import fetch, locate, read_benchmark

__all__ = ["BENCHMARKS", "Benchmark", "fetch", "locate", "read_benchmark"]
