title: spacy_lfis
description: >-
  Logical forms and noun phrase information status for spaCy. `evaluate` works in a fresh clone.
  `spacy project assets` adds the public corpora, and then `all` converts, trains and scores.
  The variable LFIS_DATA names a folder to use in place of `assets`.

# Scripts name these without quotes, which would stay in the argument on Windows.
vars:
  model: lfis_parser
  # "all", or some of GUM's genres to train on, such as "academic,court,interview,news"
  genres: all
  # Where the corpora come from: single files, and repositories.
  files: https://raw.githubusercontent.com
  repos: https://github.com

directories: [assets/gum, assets/treebanks, metrics, packages, training]

assets:
  - dest: assets/gum/splits.md
    description: GUM's official splits.
    url: ${vars.files}/amir-zeldes/gum/V11.1.0/splits.md
  - dest: assets/propbank-ewt/en_ewt-up-dev.conllu
    description: The English Web Treebank's dev set with PropBank roles. CDLA-Sharing-1.0.
    url: ${vars.files}/UniversalPropositions/UP-1.0/b955f2a/UP_English-EWT/en_ewt-up-dev.conllu
  - dest: assets/xwn/verb.xml.gz
    description: eXtended WordNet 2.0-1.1.
    url: ${vars.files}/davidar/xwn/fc037e6/verb.xml.gz
  - dest: assets/xwn/adj.xml.gz
    url: ${vars.files}/davidar/xwn/fc037e6/adj.xml.gz
  - dest: assets/qasrl/wikinews.dev.gold.csv
    description: QA-SRL Gold Standard. MIT.
    url: ${vars.files}/plroit/qasrl-gs/f7c64ae/data/gold/wikinews.dev.gold.csv
  - dest: assets/qasrl/wikinews.dev.full.csv
    url: ${vars.files}/plroit/qasrl-gs/f7c64ae/data/sentences/wikinews.dev.full.csv
  - dest: assets/qasrl/wikipedia.dev.gold.csv
    url: ${vars.files}/plroit/qasrl-gs/f7c64ae/data/gold/wikipedia.dev.gold.csv
  - dest: assets/qasrl/wikipedia.dev.full.csv
    url: ${vars.files}/plroit/qasrl-gs/f7c64ae/data/sentences/wikipedia.dev.full.csv
  - dest: assets/qasrl/wikinews.test.gold.csv
    url: ${vars.files}/plroit/qasrl-gs/f7c64ae/data/gold/wikinews.test.gold.csv
  - dest: assets/qasrl/wikinews.test.full.csv
    url: ${vars.files}/plroit/qasrl-gs/f7c64ae/data/sentences/wikinews.test.full.csv
  - dest: assets/qasrl/wikipedia.test.gold.csv
    url: ${vars.files}/plroit/qasrl-gs/f7c64ae/data/gold/wikipedia.test.gold.csv
  - dest: assets/qasrl/wikipedia.test.full.csv
    url: ${vars.files}/plroit/qasrl-gs/f7c64ae/data/sentences/wikipedia.test.full.csv
  - dest: assets/xquad/xquad.en.json
    description: XQuAD's English file. CC BY-SA 4.0.
    url: ${vars.files}/google-deepmind/xquad/7d30520/xquad.en.json
  - dest: assets/sick/SICK_train.txt
    description: SICK. CC BY-NC-SA 3.0.
    url: ${vars.files}/kovvalsky/LangPro/1466ff2/SICK_dataset/SICK_train.txt
  - dest: assets/sick/SICK_trial.txt
    url: ${vars.files}/kovvalsky/LangPro/1466ff2/SICK_dataset/SICK_trial.txt
  - dest: assets/sick/SICK_test_annotated.txt
    url: ${vars.files}/kovvalsky/LangPro/1466ff2/SICK_dataset/SICK_test_annotated.txt
  - dest: assets/fracas/fracas.xml
    description: The FraCaS problems.
    url: ${vars.files}/kovvalsky/LangPro/1466ff2/FraCaS_dataset/fracas.xml
  - dest: assets/med/MED.tsv
    description: MED. CC BY-SA 4.0.
    url: ${vars.files}/verypluming/MED/860ba36/MED.tsv
  - dest: assets/rte.zip
    description: RTE 1 to 3, for scoring only. The `unpack` step opens it.
    url: ${vars.files}/nltk/nltk_data/5db857e/packages/corpora/rte.zip
  - dest: assets/folio/folio-train.jsonl
    description: FOLIO. CC BY-SA 4.0.
    url: ${vars.files}/Yale-LILY/FOLIO/5d7bb84/data/v0.0/folio-train.jsonl
  - dest: assets/folio/folio-validation.jsonl
    url: ${vars.files}/Yale-LILY/FOLIO/5d7bb84/data/v0.0/folio-validation.jsonl
  - dest: assets/factuality/uds-ih2-dev.jsonl
    description: UDS-IH2. CC BY-SA 4.0.
    url: ${vars.files}/njjiang/factuality_bert/03c6719/glue_data/UDS_IH2/dev.jsonl
  - dest: assets/factuality/uds-ih2-test.jsonl
    url: ${vars.files}/njjiang/factuality_bert/03c6719/glue_data/UDS_IH2/test.jsonl
  - dest: assets/multicast/utterances.csv
    description: Multi-CAST English. CC BY 4.0.
    url: ${vars.files}/Multi-CAST/mcenglish/1337265/cldf/utterances.csv
  - dest: assets/gap/gap-development.tsv
    description: GAP. Apache 2.0.
    url: ${vars.files}/google-research-datasets/gap-coreference/83135f2/gap-development.tsv
  - dest: assets/gap/gap-validation.tsv
    url: ${vars.files}/google-research-datasets/gap-coreference/83135f2/gap-validation.tsv
  - dest: assets/gap/gap-test.tsv
    url: ${vars.files}/google-research-datasets/gap-coreference/83135f2/gap-test.tsv
  - dest: assets/treebanks/en_ewt-ud-train.conllu
    description: UD English EWT. CC BY-SA 4.0.
    url: ${vars.files}/UniversalDependencies/UD_English-EWT/15d613d/en_ewt-ud-train.conllu
  - dest: assets/treebanks/en_ewt-ud-dev.conllu
    url: ${vars.files}/UniversalDependencies/UD_English-EWT/15d613d/en_ewt-ud-dev.conllu
  - dest: assets/treebanks/en_eslspok-ud-train.conllu
    description: UD English ESLSpok. CC BY-SA 4.0.
    url: ${vars.files}/UniversalDependencies/UD_English-ESLSpok/51b8a8e/en_eslspok-ud-train.conllu
  - dest: assets/tne/train.jsonl.gz
    description: TNE. MIT.
    url: ${vars.files}/yanaiela/TNE/cf4a605/data/train-v1.1.jsonl.gz
  # A clone that fails stops the rest, so these come last.
  - dest: assets/gum/dep
    description: GUM 11.1. Annotations CC BY 4.0; corpora/README.md has the texts' terms.
    git: { repo: "${vars.repos}/amir-zeldes/gum", branch: V11.1.0, path: dep }
  - dest: assets/semcor
    description: SemCor 3.0. WordNet licence.
    git: { repo: "${vars.repos}/marcverhagen/semcor", branch: master, path: data/semcor3.0 }
  - dest: assets/treebanks/childes
    description: UD English CHILDES. CC BY-SA 4.0.
    git: { repo: "${vars.repos}/UniversalDependencies/UD_English-CHILDES", branch: master, path: not-to-release/CHILDES_gold }
  - dest: assets/litbank
    description: LitBank's coreference. CC BY 4.0.
    git: { repo: "${vars.repos}/dbamman/litbank", branch: master, path: coref/conll }
  - dest: assets/switchboard
    description: Switchboard dialogues. Treat them as non-commercial.
    git: { repo: "${vars.repos}/NathanDuran/Switchboard-Corpus", branch: master, path: swda_data/val }
  - dest: assets/switchboard-train
    git: { repo: "${vars.repos}/NathanDuran/Switchboard-Corpus", branch: master, path: swda_data/train }
  - dest: assets/gumbridge
    description: GUMBridge 1, on GUM's texts.
    git: { repo: "${vars.repos}/lauren-lizzy-levine/gumbridge", branch: main, path: data }

workflows:
  all: [check, convert, train, train-senses, evaluate, evaluate-trained]
  encoder: [encoder-train, encoder-export]

commands:
  - name: unpack
    help: Unzip RTE into assets/rte, after `spacy project assets`.
    script: [python -m zipfile -e assets/rte.zip assets]
    deps: [assets/rte.zip]
    no_skip: true

  - name: check
    help: Check that the public corpora are all there.
    script: [python -m recipes.check_corpora]
    no_skip: true

  - name: convert
    help: Parse and encode the corpora that the status networks learn from. Needs en_core_web_sm.
    script:
      - python -m recipes.status convert training/status-data --genres ${vars.genres}
    no_skip: true

  - name: train
    help: Train and calibrate the small information status network, in both schemes.
    script:
      - python -m recipes.status train training/status-data training/status --small
    outputs: [training/status/model-best]
    no_skip: true

  - name: train-senses
    help: Train the sense tagger on SemCor. Needs WordNet 3.0 and the `wordnet` extra.
    script: [python -m recipes.senses train training/senses.npz --force]
    outputs: [training/senses.npz]

  - name: evaluate
    help: Score the shipped components on dev and eval of every corpus at hand.
    script:
      - python -m spacy_lfis evaluate --model ${vars.model} --output metrics --force
    no_skip: true

  - name: evaluate-trained
    help: Score the information status model that `train` made.
    script:
      - python -m spacy_lfis evaluate status --model training/status/model-best --output metrics/trained --force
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
    help: Rebuild the collocation lists, the word lexicon and the relations from WordNet 3.0.
    script: [python -m recipes.lexicon spacy_lfis/lexicon/data --force]
    no_skip: true

  - name: sense-vectors
    help: Distil the sense tagger's vectors from all-MiniLM-L6-v2. Needs the `vectors` extra.
    script: [python -m recipes.senses vectors training/sense-vectors.npz --force]
    outputs: [training/sense-vectors.npz]

  - name: question-ranker
    help: Fit the ranker of ask. Needs the `evaluate` extra, XQuAD and QA-SRL.
    script: [python -m recipes.questions spacy_lfis/questions/data/ranker.json --force]
    no_skip: true

  - name: status-lexicon
    help: Distil the status models' word table. Needs the `vectors` extra.
    script: [python -m recipes.status lexicon training/lexicon.msgpack --force]
    outputs: [training/lexicon.msgpack]

  - name: bundle
    help: Copy the weights that `train` made into the package.
    script:
      - >-
        python -m recipes.status bundle training/status/model-best
        spacy_lfis/status/model/data/small.msgpack --force
    deps: [training/status/model-best]
    no_skip: true

  # These need the `train` extra. Training goes on from where it was stopped.
  - name: encoder-train
    help: Train the encoder that recipes/encoder/config.toml names. Needs en_core_web_sm.
    script: [python -m recipes.encoder train training/encoder]
    no_skip: true

  - name: encoder-export
    help: Round the trained encoder to int8, as the files that lfis_parser runs.
    script:
      - python -m recipes.encoder export training/encoder/joint.safetensors training/parser --force
    no_skip: true
