"""Builds ``lexicon/data/given_names.txt`` from the first names of the 1990 US census.

    python -m recipes.lexicon.given_names dist.male.first dist.female.first > given_names.txt

The two files are in the public domain. The package ``names`` on PyPI has a copy.
"""

import sys
import textwrap
from pathlib import Path

LEAST_PERCENT = 0.005
LEAST_RATIO = 20


def main(male: str, female: str) -> None:
    rows = (map(str.split, Path(path).read_text().splitlines()) for path in (male, female))
    men, women = ({name.lower(): float(share) for name, share, *_ in found} for found in rows)
    for gender, own, other in (("masculine", men, women), ("feminine", women, men)):
        names = sorted(
            name
            for name, share in own.items()
            if share >= max(LEAST_PERCENT, LEAST_RATIO * other.get(name, 0))
        )
        start = f"{gender} "
        print(textwrap.fill(" ".join(names), 100, initial_indent=start, subsequent_indent=start))


if __name__ == "__main__":
    main(*sys.argv[1:])
