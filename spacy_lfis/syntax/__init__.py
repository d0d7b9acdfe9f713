"""One tree shape for both schemes of dependency labels."""
