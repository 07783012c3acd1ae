"""Whole matches on the product's own seats, replicas, arbiter and codec, from one seed, with no I/O."""
