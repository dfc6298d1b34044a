"""Every view and form."""
