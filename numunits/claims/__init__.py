"""Finding the steps of a solution, and the claims that each step makes."""
