"""`sender report`: draws the reporting models. It computes no figure of its own."""
