"""The measures that compare forms and statuses with gold ones."""
