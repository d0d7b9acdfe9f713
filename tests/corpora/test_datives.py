import gzip
import json

from spacy_lfis.corpora.datives import read_datives


def test_a_label_points_into_its_utterance(tmp_path):
    turns = [["A", "Hello."], ["B", "I gave her a kite."]]
    record = {"dialogue": "1", "turns": turns, "labels": [[1, 11, 17, "new"]]}
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(json.dumps(record).encode()))
    [dialogue] = read_datives(tmp_path)
    [(utterance, start, end, label)] = dialogue.labels
    speaker, text = dialogue.utterances[utterance]
    assert (dialogue.name, speaker, text[start:end], label) == ("1", "B", "a kite", "new")
