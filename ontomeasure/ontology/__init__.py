"""The ontology as one DAG, and the builder that makes it from what a reader found."""
