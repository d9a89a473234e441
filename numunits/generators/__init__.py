"""Making test sets: new questions with their answers, and rewritings of a user's own problems."""
