"""Floor 2: play-money rounds and the books behind them."""
