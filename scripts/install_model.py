"""Install a spaCy English pipeline into this Python, unless it is there already.

The pipelines are not on PyPI. conda-forge has them; without conda, spaCy fetches one from GitHub.
"""

import shutil
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory


def from_conda_forge(model: str) -> bool:
    conda = shutil.which("micromamba") or shutil.which("conda")
    if conda is None:
        return False
    with TemporaryDirectory() as folder:
        prefix = Path(folder, "model")
        options = ["--yes", "--quiet", "--no-deps", "--override-channels", "--channel=conda-forge"]
        created = subprocess.run([conda, "create", *options, "-p", prefix, f"spacy-model-{model}"])
        # The package is pure Python, so its two folders work in any environment.
        records = list(prefix.rglob(f"{model}-*.dist-info"))
        if created.returncode or not records:
            return False
        for source in (records[0], records[0].parent / model):
            target = Path(sysconfig.get_path("purelib"), source.name)
            shutil.copytree(source, target, dirs_exist_ok=True)
    return True


def main(model: str = "en_core_web_sm") -> int:
    if find_spec(model) or from_conda_forge(model):
        return 0
    return subprocess.run([sys.executable, "-m", "spacy", "download", model]).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
