"""What a question costs over one Doc of 100,000 words, as a share of annotating it."""

import statistics
import time

from harness import corpus, take

import spacy_lfis

QUESTIONS = [
    "Who founded the city?",
    "When did the government announce the new law?",
    "What did people say?",
    "Where is the museum?",
    "How many students took part in the study?",
    "Why did she leave the house?",
    "Which country has the largest population?",
    "Did anyone win a prize?",
    "What is something?",
]


def main() -> None:
    name, texts = corpus()
    text = "\n\n".join(take(texts, 100_000))
    nlp = spacy_lfis.load()
    questions = list(nlp.pipe(QUESTIONS))
    start = time.process_time()
    doc = nlp(text)
    annotating = time.process_time() - start
    shares = []
    for question in questions:
        start = time.process_time()
        spacy_lfis.ask(doc, question)
        shares.append((time.process_time() - start) / annotating)
    first, *later = shares
    print(f"{name}: annotating took {annotating:.1f} s of processor time")
    print(f"first question, with the index: {first:.2%}")
    print(f"later questions: median {statistics.median(later):.2%}, most {max(later):.2%}")


if __name__ == "__main__":
    main()
