"""The `numunits` command."""
