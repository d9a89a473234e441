"""Reading the gold, which decides the kind of answer that is looked for."""
