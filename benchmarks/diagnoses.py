"""Run `python -m benchmarks.diagnoses` to print how well each ranking finds the diagnoses of published cases.

Only cases whose paper is no source of their diagnosis's annotations count. Each is ranked among all OMIM
diseases, ties at their middle rank; figures are averaged for each diagnosis, then over diagnoses.
"""

import csv
import gzip
import warnings
from itertools import product

import numpy as np

import ontomeasure as om
from tests.data import DATA

GRID = {"unstated": (0.25, 0.5, 1), "inherited": (0.1, 0.25, 1), "exclusion": (0, 0.25, 1)}
FOLDS = 5


def load_diseases(data=DATA):
    return om.load_annotations(
        data / "bio/hpo-2025/phenotype.hpoa.gz", om.load(data / "bio/hpo-2025/hp.obo.gz")
    )


def read_cases(data=DATA):
    """Each case's query, its diagnosis, and whether its answer has leaked."""
    with gzip.open(data / "bio/phenopackets/cases.tsv.gz", "rt") as file:
        return [
            (
                om.Query(*(filter(None, row[name].split(",")) for name in ("observed_hpo", "excluded_hpo"))),
                row["diagnosis_id"],
                row["cited"] == "1",
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]


def by_diagnosis(measure, cases, candidates):
    """For each diagnosis, the mean reciprocal rank and the shares ranked first and in the top 10."""
    queries, diagnoses, _ = zip(*cases, strict=True)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", om.OntomeasureWarning)  # a few terms are newer than the release
        scores = np.nan_to_num(measure.matrix(queries, candidates).values)
    true = scores[np.arange(len(scores)), np.searchsorted(candidates, diagnoses)][:, None]
    noise = 1e-6 * abs(true)
    rank = (1 + (scores > true + noise).sum(axis=1) + (scores >= true - noise).sum(axis=1)) / 2
    groups = np.unique(diagnoses, return_inverse=True)[1]
    return np.array(
        [np.bincount(groups, x) / np.bincount(groups) for x in (1 / rank, rank == 1, rank <= 10)]
    ).T


def cross_validated(results, order):
    """Each diagnosis's result under the settings that did best on the other folds."""
    held_out = np.empty_like(results[0])
    for fold in (order[start::FOLDS] for start in range(FOLDS)):
        held_out[fold] = max(results, key=lambda result: np.delete(result[:, 0], fold).mean())[fold]
    return held_out


def main():
    diseases, cases = load_diseases(), [case for case in read_cases() if not case[2]]
    omim = [id for id in diseases.ids if id.startswith("OMIM:")]

    def result(name, **options):
        return by_diagnosis(om.measure(name, diseases, **options), cases, omim)

    rows = {
        "`resnik`, `best_match_directed`": (standard := result("resnik", combine="best_match_directed")),
        "`lin`, `best_match_mean`": result("lin"),
        "`sim_gic`": result("sim_gic"),
        "`profile_match`, defaults (fitted to these cases)": result("profile_match"),
        "the same with `exclusion=0`": result("profile_match", exclusion=0),
    }
    order = np.random.default_rng(0).permutation(len(standard))
    grid = [
        result("profile_match", **dict(zip(GRID, values, strict=True))) for values in product(*GRID.values())
    ]
    rows[f"`profile_match`, {FOLDS}-fold cross-validation"] = held_out = cross_validated(grid, order)

    # The form of the formula was chosen on the first of these halves, and its settings on all diagnoses.
    parts = {"all": order, "development half": order[::2], "other half": order[1::2]}
    print(f"{len(cases):,} cases of {len(order)} diagnoses, among {len(omim):,} diseases\n")
    print(
        "| ranking | diagnoses | MRR | gain over Resnik ± s.e. | first | top 10 |\n|---|---|---|---|---|---|"
    )
    for (name, figures), (part, some) in product(rows.items(), parts.items()):
        if part == "all" or figures is standard or figures is held_out:
            (mrr, first, top), gain = figures[some].mean(axis=0), figures[some, 0] - standard[some, 0]
            margin = f"{gain.mean():+.3f} ± {gain.std(ddof=1) / len(some) ** 0.5:.3f}" if gain.any() else ""
            print(f"| {name} | {part} | {mrr:.3f} | {margin} | {first:.0%} | {top:.0%} |")


if __name__ == "__main__":
    main()
