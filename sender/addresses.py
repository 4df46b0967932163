"""When two mail addresses are the same one."""

import hashlib


def address_key(email: str) -> str:
    """The address without padding or case."""
    return email.strip().lower()


def address_hash(email: str) -> str:
    """Stands for an address in the ledger, and outlives `sender forget`. `shop_customers` computes the same."""
    return hashlib.sha256(address_key(email).encode()).hexdigest()
