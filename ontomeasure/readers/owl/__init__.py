"""What the syntaxes of RDF and OWL share: their vocabulary, their rules and their limits."""
