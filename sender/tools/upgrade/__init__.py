"""`sender upgrade`: brings a project's folder to this release. `run` is the way in."""
