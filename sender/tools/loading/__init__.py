"""`sender load`: a file becomes a sheet of text, the text becomes typed columns, and those become a table."""
