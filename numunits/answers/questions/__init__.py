"""What a question asks for, and its solution with the working."""
