"""Pickpost's sender: samples from the marts, mails, and records what it did."""

__version__ = "0.4.0"
