"""The figures that people report for a run: accuracy, pass@k, maj@k, and the difference between two runs."""
