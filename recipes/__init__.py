"""How the weights and tables in the package are built. Run from a clone; not in the wheel."""
