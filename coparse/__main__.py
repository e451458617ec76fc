"""`python -m coparse`, which is how torchrun starts a command."""

from coparse.cli import main

main()
