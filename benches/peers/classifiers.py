"""scikit-learn's tf-idf of words, pairs and character n-grams with a linear SVM, or fastText.

Usage: classifiers.py sklearn|fasttext ja|en TRAIN.csv TEST.csv, whose columns are text and label. Prints one JSON line:
the macro-F1, and the seconds that training and predicting took, reading the file and tokenising included.
"""

import csv
import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterable

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

Predict = Callable[[list[str]], Iterable[str]]


def spacer(lang: str) -> Callable[[str], str]:
    """Puts spaces between words."""
    if lang == "en":
        return str.lower
    import fugashi
    import ipadic

    tagger = fugashi.GenericTagger(f"{ipadic.MECAB_ARGS} -Owakati")
    return lambda text: str(tagger.parse(text))


def train_sklearn(lang: str, texts: list[str], labels: list[str]) -> Predict:
    words = TfidfVectorizer(preprocessor=spacer(lang), token_pattern=r"\w+", ngram_range=(1, 2), sublinear_tf=True)
    analyzer, lengths = ("char_wb", (2, 5)) if lang == "en" else ("char", (1, 3))
    characters = TfidfVectorizer(analyzer=analyzer, ngram_range=lengths, sublinear_tf=True)
    model = make_pipeline(make_union(words, characters), LinearSVC(class_weight="balanced")).fit(texts, labels)
    return lambda unseen: list(model.predict(unseen))


def train_fasttext(lang: str, texts: list[str], labels: list[str]) -> Predict:
    import fasttext

    space = spacer(lang)

    def line(text: str) -> str:
        return " ".join(space(text).split())

    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.writelines(f"__label__{label} {line(text)}\n" for text, label in zip(texts, labels))
        file.flush()
        model = fasttext.train_supervised(file.name, epoch=50, lr=0.5, wordNgrams=2, thread=1, verbose=0)
    return lambda unseen: [best.removeprefix("__label__") for (best,) in model.predict([line(t) for t in unseen])[0]]


def read(path: str) -> tuple[list[str], list[str]]:
    with open(path, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], [row["label"] for row in rows]


def main(peer: str, lang: str, train: str, test: str) -> None:
    start = time.perf_counter()
    predict = {"sklearn": train_sklearn, "fasttext": train_fasttext}[peer](lang, *read(train))
    trained = time.perf_counter()
    texts, labels = read(test)
    predicted = predict(texts)
    seconds = {"train_seconds": trained - start, "predict_seconds": time.perf_counter() - trained}
    print(json.dumps({"macro_f1": f1_score(labels, predicted, average="macro"), **seconds}))


if __name__ == "__main__":
    main(*sys.argv[1:])
