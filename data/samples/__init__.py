"""Small simulated exports, one folder per platform."""
