"""Keeps the list clean: unsubscribes, bounces, complaints, imported suppressions and erasure."""
