"""One module for each ontology format."""
