"""Triage and the obligations register."""
