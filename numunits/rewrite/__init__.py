"""Writing quantities back out: in SI, in digits, or as a compound."""
