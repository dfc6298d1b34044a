"""The append-only trail of what was decided and done."""
