"""Prints the licences of all that others wrote in the binary: `notices.py PLATFORM`."""

import json
import re
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICE_NAME = re.compile(r"(^|/)(licen[cs]es?|unlicense|copying|copyright|notice)($|[-_./])", re.IGNORECASE)
# For crates that name a licence and leave its text out. They are in order of preference.
STANDARD_TEXTS = {
    "Apache-2.0": ROOT / "LICENSE-APACHE",
    **{path.stem: path for path in sorted((ROOT / "release/licences").glob("*.txt"))},
}
RULE = "=" * 100
INTRODUCTION = """\
Sandtable's binary holds the work of others, under the terms below. First comes a list of the parts, with where to get
the source of each, and then every licence and notice, under the names of the parts that it covers.

The DejaVu font is in the crate `dejavu`. The notices of Rust's standard library are in THIRD-PARTY-NOTICES-RUST.html.
PostgreSQL is no part of this archive.
"""


@dataclass(frozen=True)
class Crate:
    name: str
    version: str
    license: str
    authors: list[str]
    repository: str | None
    # None for our own.
    source: str | None
    manifest_path: str

    @property
    def folder(self) -> Path:
        return Path(self.manifest_path).parent


@dataclass(frozen=True)
class Part:
    title: str
    licence: str
    source: str
    texts: list[str]


def run(*command: str) -> str:
    ran = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if ran.returncode != 0:
        sys.exit(f"error: `{' '.join(command)}` failed")
    return ran.stdout


def all_crates(platform: str) -> list[Crate]:
    metadata = json.loads(run("cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={platform}"))
    return [Crate(*(package[field] for field in Crate.__match_args__)) for package in metadata["packages"]]


def linked(crates: list[Crate], platform: str) -> list[Crate]:
    """The metadata alone would add what only the tests and the other binaries use."""
    tree = run("cargo", "tree", "--locked", "-p", "sandtable", "-e", "normal", "--prefix=none", f"--target={platform}")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [crate for crate in crates if crate.source and (crate.name, f"v{crate.version}") in used]


def own_texts(crate: Crate) -> Iterator[str]:
    """From any depth, since fonts and C libraries keep their licences beside them."""
    for path in sorted(crate.folder.rglob("*")):
        if path.is_file() and path.suffix != ".rs" and NOTICE_NAME.search(path.relative_to(crate.folder).as_posix()):
            yield path.read_text(encoding="utf-8", errors="replace")


def standard_text(crate: Crate) -> str:
    choices = re.split(r" OR |/", crate.license)
    holders = ", ".join(author.split(" <")[0] for author in crate.authors) or f"the authors of {crate.name}"
    for licence, path in STANDARD_TEXTS.items():
        if licence in choices:
            return path.read_text(encoding="utf-8").replace("{holders}", holders)
    sys.exit(f"error: {crate.name} has no licence file; put the text of {crate.license} in release/licences")


def crate_part(crate: Crate) -> Part:
    source = crate.repository or f"the crate {crate.name}"
    return Part(
        f"{crate.name} {crate.version}", crate.license, source, list(own_texts(crate)) or [standard_text(crate)]
    )


def swagger_part(crates: list[Crate]) -> Part:
    """The crate leaves out the notices of the libraries in Swagger UI's bundles. Its own package has them."""
    (vendored,) = (crate for crate in crates if crate.name == "utoipa-swagger-ui-vendored")
    (bundle,) = vendored.folder.glob("res/v*.zip")
    version = bundle.stem.removeprefix("v")
    with tempfile.TemporaryDirectory() as folder:
        packed = run("npm", "pack", "--loglevel=error", f"--pack-destination={folder}", f"swagger-ui-dist@{version}")
        with tarfile.open(Path(folder, packed.strip())) as package:
            names = sorted(name for name in package.getnames() if re.search("LICENSE|NOTICE", name))
            texts = [file.read().decode() for name in names if (file := package.extractfile(name))]
    if not texts:
        sys.exit(f"error: swagger-ui-dist {version} has no licence file")
    return Part(f"Swagger UI {version}", "Apache-2.0", "https://github.com/swagger-api/swagger-ui", texts)


def document(parts: list[Part]) -> Iterator[str]:
    yield INTRODUCTION
    yield from (f"{part.title}: {part.licence}; {part.source}" for part in parts)
    # Many copies of one licence differ only in how their lines are broken.
    wording: dict[str, str] = {}
    covered: defaultdict[str, list[str]] = defaultdict(list)
    for part in parts:
        for words, text in {" ".join(text.split()): text for text in part.texts}.items():
            wording.setdefault(words, text.strip("\n"))
            covered[words].append(part.title)
    for words, titles in covered.items():
        yield from ("", RULE, *titles, RULE, "", wording[words])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    platform = sys.argv[1]
    crates = all_crates(platform)
    parts = [swagger_part(crates), *map(crate_part, linked(crates, platform))]
    sys.stdout.buffer.write("".join(f"{line}\n" for line in document(parts)).encode())


if __name__ == "__main__":
    main()
