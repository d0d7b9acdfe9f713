"""Tasks that put reference and information status into the encoder's vectors."""
