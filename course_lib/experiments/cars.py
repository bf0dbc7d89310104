"""The Car table as a forecasting problem: is this car acceptable? (lessons 5 and 7)"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_lib._checks.arguments import require_count
from course_lib._checks.forecasts import Floats
from course_lib.calibration.isotonic import IsotonicCalibrator
from course_lib.calibration.platt import PlattScaler
from course_lib.data import load_car
from course_lib.evaluation import roc_auc
from course_lib.experiments.synthetic import forecast_scores
from course_lib.trees import ID3Classifier, Tree


def acceptable_cars() -> tuple[pd.DataFrame, NDArray[np.int_]]:
    """The Car table with two classes: 0 for unacc, and 1 for acc, good or vgood (lesson 5).

    >>> int(acceptable_cars()[1].sum())
    518
    """
    X, labels = load_car()
    return X, (labels != "unacc").to_numpy(dtype=int)


def three_way_split(n: int, random_state: int = 0) -> list[NDArray[np.intp]]:
    """Positions of training, calibration and test rows: a random 60%, 20% and 20% (lesson 5).

    >>> [len(rows) for rows in three_way_split(1728)]
    [1036, 346, 346]
    """
    require_count("n", n, least=3, most=10**9)
    return np.split(np.random.default_rng(random_state).permutation(n), [n * 3 // 5, n * 4 // 5])


def car_trials(
    max_depth: int | None = None,
    repeats: int = 20,
    *,
    detailed: bool = False,
    platt: Callable[..., Floats] | None = None,
) -> pd.DataFrame:
    """`forecast_scores` of a Car tree's test rows, by method and three-way split (lesson 7).

    The methods are "baseline", "raw", "Laplace", "Platt" and "isotonic", and the mistaken
    "Platt, leaked" and "isotonic, leaked", which are fitted on the tree's own training rows.
    `detailed` adds the method "Platt on log-odds" and the column "AUC". If you give
    `platt(scores, labels, new_scores)`, it makes the forecasts of the method "Platt".
    """
    require_count("repeats", repeats)
    X, y = acceptable_cars()
    tables = {}
    for seed in range(repeats):
        _, calibration, test = three_way_split(len(y), seed)
        _, forecasts = tree_and_forecasts(X, y, max_depth, seed)
        raw = forecasts["raw"]
        if platt:
            forecasts["Platt"] = platt(raw[calibration], y[calibration], raw)
        if detailed:
            scaler = PlattScaler(input="logit").fit(raw[calibration], y[calibration])
            forecasts["Platt on log-odds"] = scaler.predict(raw)
        tables[seed] = forecast_scores(y[test], {name: q[test] for name, q in forecasts.items()})
        if detailed:
            tables[seed]["AUC"] = [roc_auc(y[test], q[test]) for q in forecasts.values()]
    return pd.concat(tables, names=["split", "method"])


def car_forecasts(max_depth: int | None = None, random_state: int = 0) -> dict[str, Floats]:
    """Every car's forecast by each method of `car_trials`, for one three-way split (lesson 7)."""
    return tree_and_forecasts(*acceptable_cars(), max_depth, random_state)[1]


def tree_and_forecasts(
    X: pd.DataFrame, y: NDArray[np.int_], max_depth: int | None, random_state: int
) -> tuple[Tree, dict[str, Floats]]:
    train, calibration, _ = three_way_split(len(y), random_state)
    tree = ID3Classifier(max_depth=max_depth).fit(X.iloc[train], y[train]).tree_
    raw, smooth = (replace(tree, laplace=extra).predict_proba(X)[:, 1] for extra in (0, 1))
    forecasts = {"baseline": np.full(len(y), y[train].mean()), "raw": raw, "Laplace": smooth}
    for suffix, rows in [("", calibration), (", leaked", train)]:
        known = raw[rows], y[rows]
        forecasts["Platt" + suffix] = PlattScaler(input="probability").fit(*known).predict(raw)
        forecasts["isotonic" + suffix] = IsotonicCalibrator().fit(*known).predict(raw)
    return tree, forecasts
