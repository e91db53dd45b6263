"""Readers. Each knows one format and says what the file states; the builders do the rest."""
