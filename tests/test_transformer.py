import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

import ontomeasure as om
from ontomeasure.analysis.transformer import DistanceTransformer
from tests.grouping import GLYCOLYSIS, VISION, example_genes, hobbies


def test_it_gives_the_distances_that_cluster_uses():
    measure, genes = om.measure("resnik", example_genes(), combine="best_match_directed"), GLYCOLYSIS + VISION
    fitted = pickle.loads(pickle.dumps(DistanceTransformer(measure).fit(genes)))
    expected = om.cluster(measure, genes).distances.values
    assert fitted.transform(["rho", "PFKM"]) == pytest.approx(expected[[genes.index("RHO"), 0]], 1e-5)


def test_it_works_in_pipelines_and_on_frames():
    distances = DistanceTransformer(om.measure("lin", example_genes()))
    model = make_pipeline(distances, KNeighborsClassifier(1, metric="precomputed"))
    assert cross_val_score(model, GLYCOLYSIS + VISION, [0] * 6 + [1] * 5, cv=3).tolist() == [1, 1, 1]
    columns = ColumnTransformer([("to", DistanceTransformer(hobbies()), ["hobby"])]).set_output(
        transform="pandas"
    )
    frame = columns.fit_transform(pd.DataFrame({"hobby": ["chess", "board game"], "age": [9, 70]}))
    assert frame.to_dict("list") == {"to__chess": [0, 0.5], "to__board game": [0.5, 0]}


def test_infinity_is_set_by_the_fitted_items():
    forest = om.load(nx.DiGraph([("oak", "tree"), ("elm", "tree"), ("cod", "fish")]))
    fitted = DistanceTransformer(om.measure("rada", forest)).fit(["oak", "tree"])
    assert fitted.transform(["elm", "cod"]).tolist() == [[2, 1], [2 * 1, 2 * 1]]


def test_bad_input_is_refused():
    with pytest.raises(NotFittedError):
        DistanceTransformer(hobbies()).transform(["chess"])
    with pytest.raises(om.MissingItemError, match="chesss"):
        DistanceTransformer(hobbies()).fit(["chess", "chesss"])
    with pytest.raises(om.OptionError, match="one column"):
        DistanceTransformer(hobbies()).fit(np.array([["chess", "tennis"]]))
