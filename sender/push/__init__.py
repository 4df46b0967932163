"""A push, from the marts to the relay. `send` and `rehearse` are the ways in.

copying -> snapshot -> lineup -> sampling (with quotas: allotment) -> plan -> dispatch -> outcomes -> report
"""
