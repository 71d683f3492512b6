"""Ids of 15 or 16 digits that look random and never collide."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

ACCOUNT_ID = "3f6c1d52-8b0e-4a77-9c41-d2e5a90b7f18"
_MASK = np.uint64(2**50 - 1)
_NUMBER_BITS, _SLOT_BITS = 26, 3


def scramble(counters: ArrayLike) -> NDArray[np.int64]:
    """Odd multipliers and xor-shifts are both one-to-one on 50 bits."""
    bits = np.atleast_1d(counters).astype(np.uint64)
    for multiplier in (0x2545F4914F6CD, 0x1B873593CC9E3):
        bits = (bits * np.uint64(multiplier) + np.uint64(0x9E3779B97F4A)) & _MASK
        bits ^= bits >> np.uint64(23)
    return bits.astype(np.int64) + 10**14


def run_ids(job: ArrayLike, number: ArrayLike, slot: ArrayLike = 0) -> NDArray[np.int64]:
    """Runs count from 1 within their job. Slot 0 is the job run, and 1 to 7 are its task runs."""
    return scramble((((np.asarray(job, np.int64) << _NUMBER_BITS) + np.asarray(number)) << _SLOT_BITS) + slot)


def job_id(job: int) -> str:
    return str(run_ids(job, 0)[0])


def workspace_id(workspace: int) -> str:
    return str(run_ids(workspace, 0, 1)[0] * 7)


def principal_id(principal: int) -> str:
    return str(run_ids(principal, 0, 2)[0] * 5)
