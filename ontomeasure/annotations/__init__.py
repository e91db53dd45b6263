"""Entities with their terms, and the builder that makes them from a reader's rows."""
