"""Subscriptions, deliveries and digests."""
