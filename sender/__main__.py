"""Lets `python -m sender` stand for `sender`."""

from sender.cli import main

main()
