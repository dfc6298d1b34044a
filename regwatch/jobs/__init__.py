"""Background work: the one place that joins the apps below it."""
