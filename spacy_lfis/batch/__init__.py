"""Annotating many documents: from records to an output that is whole or plainly unfinished."""
