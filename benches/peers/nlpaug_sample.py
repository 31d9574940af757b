"""nlpaug's WordEmbsAug on a sample of texts, not counting the time to load the vectors.

Usage: nlpaug_sample.py VECTORS.txt TEXTS.csv [COUNT]. Prints one JSON line.
"""

import csv
import json
import sys
import time
from itertools import islice

from nlpaug.augmenter.word import WordEmbsAug


def main(vectors_path: str, texts_path: str, count: str = "100") -> None:
    with open(texts_path, encoding="utf-8", newline="") as file:
        texts = [row["text"] for row in islice(csv.DictReader(file), int(count))]
    augmenter = WordEmbsAug(model_type="glove", model_path=vectors_path, action="substitute")
    augmenter.augment(texts[0])
    start = time.perf_counter()
    changed = sum(augmenter.augment(text) != [text] for text in texts)
    print(json.dumps({"texts_per_second": len(texts) / (time.perf_counter() - start), "changed": changed}))


if __name__ == "__main__":
    main(*sys.argv[1:])
