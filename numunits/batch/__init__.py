"""Run a task over the rows of a file: in one process, on every core, or on a cluster."""
