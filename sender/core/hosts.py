"""Tells this machine from all others."""

import ipaddress


def is_loopback(host: str) -> bool:
    """Goes by the name alone: what DNS says could change between this check and the connection."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
