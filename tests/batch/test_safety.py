"""The real command, under the limits and in the empty home of a new user."""

import gzip
import io
import os
import subprocess
import sys
import zipfile
import zlib

import pytest

resource = pytest.importorskip("resource")

MEGABYTE = 2**20


def command(*arguments, folder, limits=(), **environment):
    def limit():
        for kind, value in limits:
            resource.setrlimit(kind, (value, value))

    # What a user's shell would not have must not do the package's work for it.
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("ORT_", "XDG_"))}
    return subprocess.run(
        [sys.executable, "-m", "spacy_lfis", *arguments],
        cwd=folder,
        env=inherited | environment,
        preexec_fn=limit,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("options", ["-o out.xlsx", "-o out.jsonl --processes 2"])
def test_nothing_is_written_outside_the_output(tmp_path, options):
    home, scratch, work = folders = [tmp_path / name for name in ("home", "tmp", "work")]
    for folder in folders:
        folder.mkdir()
    (work / "a.txt").write_text("I bought a house. The door was red.")
    places = {"HOME": str(home), "TMPDIR": str(scratch)}
    done = command("annotate", "a.txt", *options.split(), folder=work, **places)
    assert done.returncode == 0, done.stderr
    assert {path.name for path in tmp_path.glob("*/**/*")} == {"a.txt", options.split()[1]}


def archive(name):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("media/picture.png", os.urandom(2 * MEGABYTE))
        file.writestr(name, b"<p/>" * 10 * MEGABYTE)
    return buffer.getvalue()


def docbin():
    packer = zlib.compressobj(1)
    return b"".join(packer.compress(bytes(MEGABYTE)) for _ in range(300)) + packer.flush()


BOMBS = {
    "a.docx": lambda: archive("word/document.xml"),
    "a.xlsx": lambda: archive("xl/sharedStrings.xml"),
    "a.csv.gz": lambda: gzip.compress(b"\n" * MEGABYTE) * 2000,
    "a.spacy": docbin,
}


@pytest.mark.parametrize(
    "arguments",
    [
        "annotate a.docx a.xlsx a.csv.gz a.spacy long.jsonl --model blank:en",
        "agree long.jsonl long.jsonl",
        "agree a.csv.gz a.csv.gz",
        "agree a.xlsx a.xlsx",
        "correct a.spacy a.spacy",
        "score long.jsonl long.jsonl",
    ],
)
def test_input_past_a_limit_is_refused_in_little_memory(tmp_path, arguments):
    names = {name for name in arguments.split() if "." in name}
    for name in names & BOMBS.keys():
        (tmp_path / name).write_bytes(BOMBS[name]())
    with (tmp_path / "long.jsonl").open("wb") as file:
        file.write(b'{"text": "' + b"a" * MEGABYTE)
        file.truncate(2000 * MEGABYTE)  # Sparse, so it takes no room.
    limits = [(resource.RLIMIT_DATA, 1500 * MEGABYTE), (resource.RLIMIT_CPU, 60)]
    done = command(*arguments.split(), folder=tmp_path, limits=limits, OPENBLAS_NUM_THREADS="1")
    assert done.returncode in (1, 2) and "Traceback" not in done.stderr
    refusals = [line for line in done.stderr.splitlines() if "--max-chars raises it" in line]
    assert all(any(name in line for line in refusals) for name in names), done.stderr


def test_a_full_disk_under_a_workbook_is_one_line(tmp_path):
    (tmp_path / "a.txt").write_text("I bought a house. " * 100)
    limits = [(resource.RLIMIT_FSIZE, 160_000)]  # Room for the rows, but not for their XML.
    done = command("annotate", "a.txt", "-o", "out.xlsx", folder=tmp_path, limits=limits)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert "workbook" in done.stderr and not (tmp_path / "out.xlsx").exists()
