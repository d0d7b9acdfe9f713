title: spacy_lfis
description: >-
  Logical forms and noun phrase information status for spaCy. `evaluate` works in a fresh clone.
  `spacy project assets` adds the public corpora, and then `all` converts, trains and scores.
  The variable LFIS_DATA names a folder to use in place of `assets`.

vars:
  model: en_core_web_sm
  # "all", or some of GUM's genres to train on, such as "academic,bio,court,interview,news,voyage"
  genres: all
  gum_repo: https://github.com/amir-zeldes/gum
  semcor_repo: https://github.com/marcverhagen/semcor
  propbank_url: https://raw.githubusercontent.com/UniversalPropositions/UP-1.0/b955f2aa8295834fcd0256c131de641116a8443a/UP_English-EWT
  xwn_url: https://raw.githubusercontent.com/davidar/xwn/fc037e6fc8bc9e2844262d4b609f1d179cea32d9

directories: [assets/gum, metrics, packages, training]

assets:
  - dest: assets/gum/dep
    description: GUM 11.1. Annotations CC BY 4.0; several genres' texts are non-commercial.
    git: { repo: "${vars.gum_repo}", branch: V11.1.0, path: dep }
  - dest: assets/gum/splits.md
    description: GUM's official splits.
    git: { repo: "${vars.gum_repo}", branch: V11.1.0, path: splits.md }
  - dest: assets/propbank-ewt/en_ewt-up-dev.conllu
    description: The English Web Treebank's dev set with PropBank roles. CDLA-Sharing-1.0.
    url: ${vars.propbank_url}/en_ewt-up-dev.conllu
  - dest: assets/xwn/verb.xml.gz
    description: eXtended WordNet 2.0-1.1, verbs.
    url: ${vars.xwn_url}/verb.xml.gz
  - dest: assets/xwn/adj.xml.gz
    description: eXtended WordNet 2.0-1.1, adjectives.
    url: ${vars.xwn_url}/adj.xml.gz
  - dest: assets/semcor
    description: SemCor 3.0. WordNet licence.
    git: { repo: "${vars.semcor_repo}", branch: master, path: data/semcor3.0 }

workflows:
  all: [check, convert, train, train-senses, evaluate, evaluate-trained]

commands:
  - name: check
    help: Check that the public corpora are whole, and the versions that the docs report on.
    script: [python -m spacy_lfis.cli.check_step]
    no_skip: true

  - name: convert
    help: Write GUM's train, dev and eval splits as .spacy files.
    script:
      - python -m spacy_lfis.cli.status_steps convert training/gum --genres '${vars.genres}'
    outputs: [training/gum/train.spacy, training/gum/dev.spacy, training/gum/eval.spacy]
    no_skip: true

  - name: train
    help: Train and calibrate the information status model.
    script:
      - >-
        python -m spacy train configs/information_status.cfg --output training/status
        --paths.train training/gum/train.spacy --paths.dev training/gum/dev.spacy
      - python -m spacy_lfis.cli.status_steps calibrate training/status/model-best training/gum/dev.spacy
    deps: [configs/information_status.cfg, training/gum/train.spacy, training/gum/dev.spacy]
    outputs: [training/status/model-best]

  - name: train-senses
    help: Train the sense tagger on SemCor. Needs WordNet 3.0 and the `train` extra.
    script: [python -m spacy_lfis.cli.wordnet_steps train training/senses.npz]
    outputs: [training/senses.npz]

  - name: evaluate
    help: Score the shipped components on dev and eval of every corpus at hand.
    script: ["python -m spacy_lfis evaluate --model '${vars.model}' --output metrics"]
    no_skip: true

  - name: evaluate-trained
    help: Score the information status model that `train` made.
    script:
      - python -m spacy_lfis evaluate status --model training/status/model-best --output metrics/trained
    no_skip: true

  - name: benchmark
    help: Measure speed and memory as ratios. Run it on an idle machine.
    script: [python benchmarks/run.py]
    no_skip: true

  - name: package
    help: Make an installable pipeline from what `train` made.
    script:
      - python -m spacy package training/status/model-best packages --name information_status --force
    deps: [training/status/model-best]
    no_skip: true

  # The rest rebuild the data that ships in the package.
  - name: collocations
    help: Rebuild the collocation lists and the word lexicon from WordNet 3.0.
    script: [python -m spacy_lfis.cli.lexicon_step]
    no_skip: true

  - name: sense-vectors
    help: Distil the sense tagger's vectors from all-MiniLM-L6-v2. Needs the `vectors` extra.
    script: [python -m spacy_lfis.cli.wordnet_steps vectors training/sense-vectors.npz]
    outputs: [training/sense-vectors.npz]

  - name: status-lexicon
    help: Distil the status model's word table. Needs the `vectors` extra.
    script: [python -m spacy_lfis.cli.status_steps lexicon training/lexicon.msgpack]
    outputs: [training/lexicon.msgpack]

  - name: bundle
    help: Copy the weights that `train` made into the package.
    script: [python -m spacy_lfis.cli.status_steps bundle training/status/model-best]
    deps: [training/status/model-best]
    no_skip: true
