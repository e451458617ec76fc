format: jb-book
root: book/generated/front
parts:
  - caption: Maveli and Cohen
    chapters:
      - file: book/method
      - file: book/generated/ptb
      - file: book/generated/ctb
      - file: book/generated/ktb
      - file: book/generated/distituents
      - file: book/generated/concat
      - file: book/generated/errors
      - file: book/generated/clusters
      - file: book/generated/live
  - caption: Our parser
    chapters:
      - file: book/generated/student
      - file: book/generated/playground
      - file: book/generated/speed
  - caption: Tran and Bisazza
    chapters:
      - file: book/generated/dependency
      - file: book/generated/arcs
  - caption: Verdicts
    chapters:
      - file: book/generated/claims
  - caption: Manual
    chapters:
      - file: book/manual/parsing
      - file: book/manual/training
      - file: book/manual/english
      - file: book/manual/scoring
      - file: book/manual/dependencies
      - file: book/manual/multilingual
      - file: book/manual/notebooks
      - file: book/manual/machines
      - file: book/manual/data
      - file: book/manual/formats
      - file: book/credits
