"""What each stage of the network reads. Trained weights depend on every column and its order."""
