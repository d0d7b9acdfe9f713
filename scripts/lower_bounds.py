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
EXTRAS = ("wordnet", "parquet", "dask", "evaluate")


def pins() -> list[str]:
    config = ConfigParser()
    config.read(ROOT / "setup.cfg", encoding="utf-8")
    lists = [config["options"]["install_requires"]]
    lists += [config["options.extras_require"][extra] for extra in EXTRAS]
    return sorted({line.replace(">=", "==") for lines in lists for line in lines.split()})


def main(source: str | Path = ROOT) -> int:
    with TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if os.name == "nt" else "bin", "python")
        install = [python, "-m", "pip", "install", "--quiet", "--no-compile", source, *pins()]
        try_out = [python, "-I", ROOT / "scripts" / "main_job.py", "--extras"]
        return subprocess.call(install) or subprocess.call(try_out)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
