"""The commands: they parse options, call the work, and print."""
