"""Readers of exports that are documents rather than tables: one module for each platform or service.

A module takes part by defining `read(exports, load) -> tuple[list[Batch], list[Export]]`, which returns the rows of
the exports that it recognises by their content, and the exports that it leaves to the others.
"""
