"""What units mean: their spellings, their sizes in each system, and the pint registry behind them."""
