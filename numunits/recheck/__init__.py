"""The checker of certificates. It imports nothing else from numunits, so the engine cannot vouch for itself."""
