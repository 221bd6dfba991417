"""Floor 3: widgets and charts. They show the model and hold no game logic."""
