"""Transcripts, and other documents whose prose lies inside markup."""
