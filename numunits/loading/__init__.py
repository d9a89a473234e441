"""Finding and reading `tables/` and `rules/`, the built-in ones and the user's."""
