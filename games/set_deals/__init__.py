"""What the daily deal and a club's deals of the week share: one deal, played by each alone."""
