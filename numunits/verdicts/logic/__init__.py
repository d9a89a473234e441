"""Sentences of logic: properties of numbers, syllogisms, if-then steps and contradictions."""
