"""From scores to answers: evaluation, ranking, clusters and summaries."""
