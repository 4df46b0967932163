"""`sender demo`: the whole product on the sample shop."""
