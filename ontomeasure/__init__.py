"""Semantic similarity of concepts, words, genes and diseases on any ontology."""

from ontomeasure.analysis.clustering import Cluster, Clustering, cluster
from ontomeasure.analysis.cohesion import Cohesion, cohesion
from ontomeasure.analysis.coordinates import coordinates
from ontomeasure.analysis.enrichment import Enriched, enrich
from ontomeasure.analysis.evaluation import Evaluation, evaluate
from ontomeasure.analysis.gene_sets import compare_sets
from ontomeasure.analysis.neighbours import Neighbours, neighbours
from ontomeasure.analysis.records import cluster_table
from ontomeasure.analysis.reduction import Representative, reduce
from ontomeasure.annotations.model import Annotations
from ontomeasure.errors import (
    LimitError,
    MissingItemError,
    OntomeasureError,
    OntomeasureWarning,
    OptionError,
    ReadError,
)
from ontomeasure.measures.build import information_content, measure
from ontomeasure.measures.declaration import Declaration, declare, list_measures
from ontomeasure.measures.explanation import Explanation
from ontomeasure.measures.measure import Measure
from ontomeasure.measures.queries import Query
from ontomeasure.measures.results import Hit, HitWithP, Matrix
from ontomeasure.measures.search import search
from ontomeasure.ontology.model import Ontology
from ontomeasure.output.accounts import draw_evaluation, draw_explanation
from ontomeasure.output.clusters import write_newick
from ontomeasure.output.convert import convert
from ontomeasure.output.dag_view import draw_dag
from ontomeasure.output.matrices import write_matrix
from ontomeasure.output.pictures import draw_heatmap, draw_map
from ontomeasure.output.report import write_report
from ontomeasure.readers.load_annotations import load_annotations
from ontomeasure.readers.load_ontology import load
from ontomeasure.version import __version__

__all__ = [
    "Annotations",
    "Cluster",
    "Clustering",
    "Cohesion",
    "Declaration",
    "Enriched",
    "Evaluation",
    "Explanation",
    "Hit",
    "HitWithP",
    "LimitError",
    "Matrix",
    "Measure",
    "MissingItemError",
    "Neighbours",
    "Ontology",
    "OntomeasureError",
    "OntomeasureWarning",
    "OptionError",
    "Query",
    "ReadError",
    "Representative",
    "__version__",
    "cluster",
    "cluster_table",
    "cohesion",
    "compare_sets",
    "convert",
    "coordinates",
    "declare",
    "draw_dag",
    "draw_evaluation",
    "draw_explanation",
    "draw_heatmap",
    "draw_map",
    "enrich",
    "evaluate",
    "information_content",
    "list_measures",
    "load",
    "load_annotations",
    "measure",
    "neighbours",
    "reduce",
    "search",
    "write_matrix",
    "write_newick",
    "write_report",
]
