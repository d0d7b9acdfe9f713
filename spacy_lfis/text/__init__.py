"""From untidy text and dialogue to a Doc."""
