"""Keeps the translations in step with the source. For developers: the site never imports it."""
