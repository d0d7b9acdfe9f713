"""Steps that add, join or group a tree's nodes before variables are given out."""
