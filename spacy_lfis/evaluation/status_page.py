"""The status report as one self-contained page: confusion matrices and accuracy by genre."""

from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

from spacy_lfis.data.labels import LABELS

Figures = Mapping[str, Any]

# Grey, then Okabe and Ito's colours, which colour-blind readers tell apart.
_COLOURS = {
    "all old": "#aaaaaa",
    "rules": "#e69f00",
    "decision tree": "#009e73",
    "model": "#0072b2",
}
_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #222; max-width: 72rem; margin: 2rem auto;
  padding: 0 1rem }
h2 { border-bottom: 1px solid #ccc; margin-top: 2.5rem }
.matrices, .legend { display: flex; flex-wrap: wrap; gap: .5rem 1.5rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
caption { text-align: left; padding-bottom: .3rem }
th { font-weight: normal; color: #555; font-size: 13px; padding: 0 .3rem }
th[scope=row] { text-align: right }
td { width: 3.6rem; height: 2.4rem; text-align: center; border: 1px solid #fff }
.genres { display: grid; grid-template-columns: repeat(auto-fill, minmax(16rem, 1fr));
  gap: .9rem 1.5rem; margin-top: .8rem }
.track { background: #f2f2f2; margin: 2px 3rem 2px 0 }
.bar { height: .9rem; position: relative }
.bar span { position: absolute; left: 100%; padding-left: .3rem; font: 12px/.9rem system-ui }
.legend i { display: inline-block; width: .8rem; height: .8rem; margin-right: .35rem }
"""


def page(name: str, figures: Figures) -> str:
    sections = (_section(split, scores) for split, scores in figures["splits"].items())
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(name)}</title>\n<style>{_STYLE}</style>",
            "<h1>Information status</h1>",
            f"<p>Gold mentions, parsed by {escape(figures['parser'])}.</p>",
            *(line for section in sections for line in section),
            *(f"<p>{escape(note)}</p>" for note in figures["notes"]),
            "</html>\n",
        ]
    )


def _section(name: str, split: Figures) -> Iterator[str]:
    systems = {system: scores["gold_mentions"] for system, scores in split["systems"].items()}
    mentions = sum(split["distribution"].values())
    yield f"<h2>{escape(name)}: {mentions:,} mentions in {split['documents']} documents</h2>"
    yield "<h3>Confusion</h3><p>Rows are gold labels. Shading shows a cell's share of its row.</p>"
    yield '<div class="matrices">'
    for system, scores in systems.items():
        yield from _matrix(system, scores)
    yield "</div>"
    if genres := next(iter(systems.values()))["by_genre"]:
        yield '<h3>Accuracy by genre</h3><div class="legend">'
        for system in systems:
            yield f'<span><i style="background:{_COLOURS[system]}"></i>{system}</span>'
        yield '</div><div class="genres">'
        for genre in genres:
            bars = (_bar(system, s["by_genre"][genre] or 0) for system, s in systems.items())
            yield f'<div class="genre">{escape(genre)}{"".join(bars)}</div>'
        yield "</div>"


def _matrix(system: str, scores: Figures) -> Iterator[str]:
    yield f"<table><caption><b>{system}</b>: accuracy {scores['accuracy'] or 0:.3f}</caption>"
    yield "<tr><th></th>" + "".join(f'<th scope="col">{label}</th>' for label in LABELS) + "</tr>"
    for label, row in zip(LABELS, scores["confusion"], strict=True):
        cells = (_cell(count, count / max(sum(row), 1)) for count in row)
        yield f'<tr><th scope="row">{label}</th>{"".join(cells)}</tr>'
    yield "</table>"


def _cell(count: int, share: float) -> str:
    style = f"background:rgba(0,94,150,{0.04 + 0.96 * share:.2f})"
    return f'<td style="{style}{";color:#fff" if share > 0.65 else ""}">{count}</td>'


def _bar(system: str, value: float) -> str:
    style = f"width:{value:.1%};background:{_COLOURS[system]}"
    bar = f'<div class="bar" style="{style}" title="{system}"><span>{value:.3f}</span></div>'
    return f'<div class="track">{bar}</div>'
