"""Certificates: the verdicts of a solution with their evidence, as data that `numunits.recheck` can replay."""
