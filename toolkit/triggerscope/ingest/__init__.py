"""From files to source tables."""
