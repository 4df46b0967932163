"""`sender suppress import`: reads another mailer's list of people who have left."""
