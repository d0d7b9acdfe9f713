"""The page that shows annotated documents."""
