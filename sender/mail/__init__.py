"""Turns a delivery into the bytes of a mail."""
