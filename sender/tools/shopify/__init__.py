"""`sender pull`, and Shopify's Admin API."""
