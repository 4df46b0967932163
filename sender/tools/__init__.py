"""What stands beside the push: starting and upgrading a project, loading files, and looking at the results."""
