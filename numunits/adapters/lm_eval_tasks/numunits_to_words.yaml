include: numunits_conversion.yaml
task: numunits_to_words
dataset_kwargs:
  kind: to-words
