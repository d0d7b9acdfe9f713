from spacy_lfis.formats.inputs import Reader as Reader
