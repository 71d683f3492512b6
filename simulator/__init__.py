"""A seeded simulator of a believable estate, for the samples, the tests and the benchmarks."""

from simulator.estate import write_estate
from simulator.samples import write_samples
from simulator.samples.planted import PLANTED

__all__ = ["PLANTED", "write_estate", "write_samples"]
