"""Turns prose, and the results of its code, into HTML."""
