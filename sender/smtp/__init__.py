"""The edge that talks to the mail relay."""
