"""Export the pinned source packages as plain text, for examples/packs to pack.

Usage: export.py GINZA_VOCAB SPACY_VOCAB IPADIC WORDNET OUT
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgpack
import numpy as np
import sudachipy
import wordfreq
from numpy.typing import NDArray

WORDNET_POS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}


def murmur64a(text: str) -> int:
    """spaCy's string key: MurmurHash64A with seed 1."""
    data, m, mask = text.encode(), 0xC6A4A7935BD1E995, 2**64 - 1
    h = (1 ^ len(data) * m) & mask
    for start in range(0, len(data), 8):
        k = int.from_bytes(data[start : start + 8], "little")
        if start + 8 <= len(data):
            k = k * m & mask
            k = (k ^ k >> 47) * m & mask
        h = (h ^ k) * m & mask
    h = (h ^ h >> 47) * m & mask
    return h ^ h >> 47


def spacy_vectors(vocab: Path) -> tuple[dict[str, int], NDArray[np.float32]]:
    """Each word's row, most frequent word first, and the rows."""
    strings = {murmur64a(s): s for s in json.loads((vocab / "strings.json").read_text("utf-8"))}
    key2row = msgpack.unpackb((vocab / "key2row").read_bytes(), strict_map_key=False)
    return {strings[key]: row for key, row in key2row.items() if key in strings}, np.load(vocab / "vectors")


def write(path: Path, rows: Iterable[Iterable[object]], separator: str = "\t") -> None:
    path.write_text("".join(separator.join(map(str, row)) + "\n" for row in rows), "utf-8")


def write_vectors(path: Path, words: Iterable[tuple[str, int]], matrix: NDArray[np.float32]) -> None:
    write(path, ([word, *(f"{x:.5g}" for x in matrix[row].tolist())] for word, row in words), " ")


def export_english(vocab: Path, out: Path) -> None:
    rows, matrix = spacy_vectors(vocab)
    lower: dict[str, int] = {}
    for word, row in rows.items():
        if re.fullmatch(r"[A-Za-z]+|\d{1,2}", word) and wordfreq.zipf_frequency(word, "en") > 0:
            lower.setdefault(word.lower(), row)
    words = sorted(lower, key=lambda word: -wordfreq.zipf_frequency(word, "en"))[:100_000]
    write_vectors(out / "en.vec", ((word, lower[word]) for word in words), matrix)


def export_japanese(vocab: Path, ipadic: Path, out: Path) -> None:
    for name in ("char.def", "unk.def", "matrix.def"):
        (out / name).write_text((ipadic / name).read_text("euc-jp"), "utf-8")
    entries = [line.split(",") for f in sorted(ipadic.glob("*.csv")) for line in f.read_text("euc-jp").splitlines()]
    frequency = wordfreq.get_frequency_dict("ja")
    write(out / "ipadic.tsv", ([*entry[:11], frequency.get(entry[0].lower(), 0)] for entry in entries))

    # A base form is as frequent as its commonest inflection, short stems aside: those are other words too.
    bases: dict[str, float] = defaultdict(float)
    for surface, *_, base, _, _ in entries:
        bases[base] = max(bases[base], min(frequency.get(surface, 0), 20 * frequency.get(base, 0)))
    for word, share in frequency.items():
        if re.fullmatch("[ァ-ヴー]{2,}|[a-z]{2,}", word):
            bases[word] = max(bases[word], share)

    rows, matrix = spacy_vectors(vocab)
    owners = {row: word for word, row in reversed(rows.items())}
    sudachi = sudachipy.Dictionary().tokenizer()
    names: dict[int, str] = {}
    keys, groups = [], []
    for base in sorted((b for b in bases if bases[b] > 0), key=lambda b: (-bases[b], b)):
        parts = sudachi.tokenize(base)
        key = parts[0].normalized_form() if len(parts) == 1 and parts[0].normalized_form() in rows else base
        if key in rows:
            keys.append((base, rows[key]))
            if owners[rows[key]] == key and names.setdefault(rows[key], base) == base and len(parts) == 1:
                groups += [(group, base) for group in parts[0].synonym_group_ids()]
    taken = set(names.values())
    names |= {row: owners[row] for _, row in keys if row not in names and owners[row] not in taken}
    write_vectors(out / "ja.vec", ((word, row) for row, word in names.items()), matrix)
    write(out / "ja.keys.tsv", ((word, names[row]) for word, row in keys if row in names))
    write(out / "ja.groups.tsv", groups)


def wordnet_lines(path: Path) -> Iterator[list[str]]:
    return (line.split() for line in path.read_text("latin-1").splitlines() if not line.startswith(" "))


def export_wordnet(wordnet: Path, out: Path) -> None:
    uses: Counter[tuple[str, str]] = Counter()
    for key, _, count in wordnet_lines(wordnet / "cntlist.rev"):
        lemma, sense = key.split("%")
        uses[WORDNET_POS[sense[0]], lemma] += int(count)
    lemmas, opposites = [], []
    for pos in ("noun", "verb", "adj", "adv"):
        for lemma, _, senses, *rest in wordnet_lines(wordnet / f"index.{pos}"):
            lemmas.append((pos, lemma, uses[pos, lemma], senses, rest[-int(senses)]))
        synsets = {line[0]: line for line in wordnet_lines(wordnet / f"data.{pos}")}
        for line in synsets.values():
            for at in (i for i, field in enumerate(line[: line.index("|")]) if field == "!"):
                ends = (line, line[at + 3][:2]), (synsets[line[at + 1]], line[at + 3][2:])
                opposites.append([synset[2 + 2 * int(word, 16)].split("(")[0].lower() for synset, word in ends])
    write(out / "en.lemmas.tsv", lemmas)
    write(out / "en.opposites.tsv", opposites)


def main(ginza: Path, spacy: Path, ipadic: Path, wordnet: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    export_english(spacy, out)
    export_japanese(ginza, ipadic, out)
    export_wordnet(wordnet, out)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
