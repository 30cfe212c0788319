"""What made the weights that Orikaeshi ships: recipes, model-written text, and the scripts that train and fit."""
