"""The model registry, and predictions and corrections by a statement's fingerprint."""
