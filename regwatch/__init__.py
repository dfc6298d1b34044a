"""regwatch: tells compliance lawyers how the duties in EU and UK acts change."""

__version__ = "0.2.0"
