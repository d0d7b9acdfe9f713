"""Install the oldest dependencies that setup.cfg allows in a new environment, and run the main job.

    python scripts/lower_bounds.py [WHEEL]

Use the oldest Python that the package supports: old releases have no wheels for newer ones.
"""

import os
import subprocess
import sys
import venv
from configparser import ConfigParser
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
EXTRAS = ("wordnet", "parquet", "graph", "dask", "evaluate")


def pins(section: str, *keys: str) -> list[str]:
    config = ConfigParser()
    config.read(ROOT / "setup.cfg", encoding="utf-8")
    return sorted(
        {
            one.replace(">=", "==").partition(",")[0]
            for key in keys
            for one in config[section][key].split()
        }
    )


def main(source: str | Path = ROOT) -> int:
    """The extras come second, or they would hide a requirement that a plain install lacks."""
    plain, extras = pins("options", "install_requires"), pins("options.extras_require", *EXTRAS)
    with TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        programs = Path(folder, "Scripts" if os.name == "nt" else "bin")
        install = [programs / "python", "-m", "pip", "install", "--quiet", "--no-compile"]
        job = [programs / "python", "-I", ROOT / "scripts" / "main_job.py"]
        for command in (
            [*install, source, *plain],
            [programs / "spacy-lfis", "annotate", ROOT / "corpora" / "demo.txt"],
            job,
            [*install, *plain, *extras],
            [*job, "--extras"],
        ):
            if status := subprocess.call(command):
                return status
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
