"""Types, settings and small helps that every other part uses. It imports none of them."""
