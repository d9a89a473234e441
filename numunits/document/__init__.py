"""A text as it has been read: its steps, their sentences and formulas, and what each sentence does with them."""
