"""What a Doc holds: forms, statuses, their storage, and the view that links the two."""
