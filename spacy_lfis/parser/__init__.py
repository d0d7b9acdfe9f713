"""The ``lfis_parser`` component."""
