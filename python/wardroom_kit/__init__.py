"""Speaks Wardroom's bot protocol for a Python file. It holds no rule of any game."""
