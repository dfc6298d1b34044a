"""Stored comparisons."""
