"""Replays a job's own arrivals through the mechanics of a trigger, to show what other timers would have done."""

from triggerscope.replay.history import History, load_history
from triggerscope.replay.mechanics import Arrivals, Timers
from triggerscope.replay.tuning import Outcome, Tuning, replayed, tune

__all__ = ["Arrivals", "History", "Outcome", "Timers", "Tuning", "load_history", "replayed", "tune"]
