"""Floor 3: play-money rounds and the books behind them."""
