"""The sender's own tables: who was mailed what, and who must not be."""
