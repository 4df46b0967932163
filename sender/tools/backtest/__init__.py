"""How good the picks would have been on an earlier day. `run` is the way in."""
