"""A measure as a scikit-learn transformer. Importing this module imports scikit-learn."""

from typing import Any, Self

import numpy as np

from ontomeasure.analysis.distances import beyond
from ontomeasure.errors import OptionError, require
from ontomeasure.measures.measure import Measure
from ontomeasure.measures.selection import Selection, label, report_missing, select
from ontomeasure.ragged import Floats

_base = require("sklearn.base", "learn")
_validation = require("sklearn.utils.validation", "learn")


class DistanceTransformer(_base.TransformerMixin, _base.BaseEstimator):  # type: ignore[misc, name-defined]
    """Turns items into their distances from the items it was fitted on, for `metric="precomputed"`.

    The distances follow the rules of `cluster`, and an infinite one counts as twice the largest among the
    fitted items. A missing item is an error, since dropping a row would part it from its target.

    >>> import ontomeasure as om
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> from sklearn.pipeline import make_pipeline
    >>> scd = om.measure("scd", om.load("example:skos"))
    >>> model = make_pipeline(DistanceTransformer(scd), KNeighborsClassifier(1, metric="precomputed"))
    >>> model.fit(["chess", "tennis"], ["indoors", "outdoors"]).predict(["football"]).tolist()
    ['outdoors']
    """

    def __init__(self, measure: Measure) -> None:
        self.measure = measure

    def __sklearn_clone__(self) -> Self:
        """A measure never changes, so the folds of a cross-validation can share its tables."""
        return type(self)(self.measure)

    def fit(self, X: Any, y: Any = None) -> Self:
        """`X` is a list of items, or an array or data frame with one column of them."""
        self.distance_ = self.measure.as_distance()
        self.items_ = list(self._known(X).items)
        return self

    def transform(self, X: Any) -> Floats:
        """A row for each item, and a column for each fitted one."""
        _validation.check_is_fitted(self)
        values = self._between(self._known(X), self._known(self.items_))
        if not np.isfinite(values).all():
            fitted = self._known(self.items_)
            values[~np.isfinite(values)] = beyond(self._between(fitted, fitted))
        return values

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        _validation.check_is_fitted(self)
        return np.array([label(item) for item in self.items_], object)

    def _known(self, items: Any) -> Selection:
        if getattr(items, "ndim", 1) > 1:
            if items.shape[1:] != (1,):
                raise OptionError(f"expected one column of items, not a table of shape {items.shape}")
            items = np.asarray(items)[:, 0]
        chosen = select(self.distance_.space, items)
        report_missing(self.distance_.space, [chosen], "error")
        return chosen

    def _between(self, rows: Selection, columns: Selection) -> Floats:
        measure, values = self.distance_, np.empty((len(rows), len(columns)))
        with measure.execution.runner(measure.name) as runner:
            measure.fill(values, rows, columns, runner)
            if not measure.is_symmetric:
                back = np.empty(values.shape[::-1])
                measure.fill(back, columns, rows, runner)
                values = (values + back.T) / 2
        codes: dict[int | str, int] = {}
        left, right = (
            [
                codes.setdefault(n if n >= 0 else label(item), len(codes))
                for n, item in zip(own, items, strict=True)
            ]
            for own, items in ((side.own.tolist(), side.items) for side in (rows, columns))
        )
        values[np.equal.outer(left, right)] = 0
        return np.maximum(values, 0, out=values)
