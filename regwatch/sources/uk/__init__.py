"""legislation.gov.uk: the Publication Log for what happened, CLML for versions and text."""
