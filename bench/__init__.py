"""Benchmarks of drbc beside its peers. Run them with `./run bench`."""
