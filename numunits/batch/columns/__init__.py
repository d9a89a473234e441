"""Which column of a row plays which role, and what its cell says. Files and adapters both ask here."""
