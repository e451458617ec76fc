"""What only a maintainer runs. It is not in the wheel."""
