"""The settings, as a form made from their declarations."""
