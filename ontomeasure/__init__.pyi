from .analysis.clustering import Cluster, Clustering, cluster
from .analysis.cohesion import Cohesion, cohesion
from .analysis.coordinates import coordinates
from .analysis.enrichment import Enriched, enrich
from .analysis.evaluation import Evaluation, evaluate
from .analysis.gene_sets import compare_sets
from .analysis.neighbours import Neighbours, neighbours
from .analysis.records import cluster_table
from .analysis.reduction import Representative, reduce
from .annotations.model import Annotations
from .errors import (
    LimitError,
    MissingItemError,
    OntomeasureError,
    OntomeasureWarning,
    OptionError,
    ReadError,
)
from .measures.build import information_content, measure
from .measures.declaration import Declaration, declare, list_measures
from .measures.explanation import Explanation
from .measures.measure import Measure
from .measures.queries import Query
from .measures.results import Hit, HitWithP, Matrix
from .measures.search import search
from .ontology.model import Ontology
from .output.accounts import draw_evaluation, draw_explanation
from .output.clusters import write_newick
from .output.convert import convert
from .output.dag_view import draw_dag
from .output.graphs import write_neighbours
from .output.matrices import write_matrix
from .output.pairs import write_pairs
from .output.pictures import draw_heatmap, draw_map
from .output.report import write_report
from .readers.load_annotations import load_annotations
from .readers.load_ontology import load
from .version import __version__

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
    "write_neighbours",
    "write_newick",
    "write_pairs",
    "write_report",
]
