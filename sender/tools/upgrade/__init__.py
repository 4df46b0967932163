"""`sender upgrade`: brings a project's folder to this release. `run` is the way in.

renames -> plan (with merging) -> archive -> run
"""
