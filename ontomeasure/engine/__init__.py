"""Scoring in bulk. The engine knows numbered items and arrays, and no measure's name."""
