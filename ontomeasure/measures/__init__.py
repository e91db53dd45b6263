"""Measures: how one is declared, the catalogue, and the verbs that work with all of them."""
