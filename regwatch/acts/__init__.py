"""Acts, their versions and snapshots, and their timelines."""
