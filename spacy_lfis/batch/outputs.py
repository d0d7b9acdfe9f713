from spacy_lfis.formats.writing import Annotated as Annotated
