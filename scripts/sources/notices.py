"""Prints NOTICE-CRATES.txt: the licence files of every crate in the page or the CLI, each text once."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

LICENCE_NAMES = ("licen", "copying", "copyright", "notice", "unlicense")
# The CLI on Linux, macOS and Windows, and the page.
BUILDS = [
    ["--target", "x86_64-unknown-linux-gnu", "--target", "aarch64-apple-darwin", "--target", "x86_64-pc-windows-msvc"],
    ["--target", "wasm32-unknown-unknown", "--no-default-features", "--features", "web"],
]


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, stdout=subprocess.PIPE, text=True).stdout


def linked_crates() -> set[str]:
    """Each as `name vVERSION`. Macros and build scripts leave none of their code in the program."""
    crates = set()
    for build in BUILDS:
        for line in cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none", *build).splitlines():
            crates.add(" ".join(line.split()[:2]))
    return crates


def licence_texts(package: dict[str, Any]) -> list[str]:
    folder = Path(package["manifest_path"]).parent
    files = sorted(file for file in folder.iterdir() if file.is_file() and file.name.lower().startswith(LICENCE_NAMES))
    # Where the crate leaves the choice between the two, Hee takes MIT.
    if " AND " not in (package["license"] or "") and any("mit" in file.name.lower() for file in files):
        files = [file for file in files if "apache" not in file.name.lower()]
    if files:
        return [file.read_text(encoding="utf-8").strip() for file in files]
    makers = ", ".join(author.split(" <")[0] for author in package["authors"]) or package["repository"]
    return [f"Under {package['license']}, by {makers}. The crate has no licence file of its own."]


def main() -> None:
    linked = linked_crates()
    texts: dict[str, str] = {}
    users: dict[str, list[str]] = {}
    for package in json.loads(cargo("metadata", "--format-version", "1", "--all-features"))["packages"]:
        crate = f"{package['name']} v{package['version']}"
        if crate in linked and package["source"]:
            for text in licence_texts(package):
                words = " ".join(text.split())
                texts.setdefault(words, text)
                users.setdefault(words, []).append(crate)
    sys.stdout.write("\n\nThe Rust libraries in Hee, and their licences\n")
    for words, text in texts.items():
        sys.stdout.write(f"\n{'-' * 80}\n{', '.join(users[words])}\n\n{text}\n")


if __name__ == "__main__":
    main()
