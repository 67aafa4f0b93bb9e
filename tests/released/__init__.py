"""What each release wrote and promised, held against today's code."""
