"""Why a link that fails may still be no error. These questions are asked only after it has failed."""
