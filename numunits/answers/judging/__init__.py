"""Whether an answer equals its gold, and has the form that was asked for."""
