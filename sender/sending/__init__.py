"""Carries mails to the relay and records its answers. It decides when to stop, and never who gets what."""
