"""Drives the real program, for tests, benchmarks and pictures."""
