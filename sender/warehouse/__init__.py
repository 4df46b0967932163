"""The edge to the database that holds the models."""
