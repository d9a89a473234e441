"""Read rows from files as people save them."""
