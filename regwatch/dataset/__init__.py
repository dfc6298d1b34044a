"""The classifier's data set. The project keeps the labels; the text comes from the publishers."""
