"""scikit-learn's tf-idf + ridge on given folds, with the penalty chosen inside each training fold.

Usage: tfidf_ridge.py FOLDS.csv, whose columns are text, label and fold. Prints one JSON line.
"""

import csv
import json
import sys

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline


def main(path: str) -> None:
    with open(path, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    texts, labels, folds = (np.array([row[name] for row in rows]) for name in ("text", "label", "fold"))
    scores = labels.astype(float)
    error = baseline = 0.0
    for fold in np.unique(folds):
        train, test = folds != fold, folds == fold
        model = GridSearchCV(make_pipeline(TfidfVectorizer(), Ridge()), {"ridge__alpha": [0.3, 1, 3]}, cv=3)
        error += ((model.fit(texts[train], scores[train]).predict(texts[test]) - scores[test]) ** 2).sum()
        baseline += ((scores[train].mean() - scores[test]) ** 2).sum()
    print(json.dumps({"r2": 1 - error / baseline}))


if __name__ == "__main__":
    main(*sys.argv[1:])
