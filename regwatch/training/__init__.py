"""Training runs and their verdicts."""
