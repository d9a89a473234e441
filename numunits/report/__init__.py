"""Results as HTML: a self-contained page for a whole file, and a snippet for a notebook."""
