"""Write result rows, whole or not at all."""
