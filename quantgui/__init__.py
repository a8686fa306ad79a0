"""Paint over what matters in a picture, and the palette spends its colours there."""
