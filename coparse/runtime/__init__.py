"""What long work needs, whatever it computes: progress, and sharing among processes."""
