"""Measures the book beside other tools. `make bench` runs it, and docs/speed.md shows it."""
