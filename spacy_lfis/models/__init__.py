"""What runs weights, one folder for each model."""
