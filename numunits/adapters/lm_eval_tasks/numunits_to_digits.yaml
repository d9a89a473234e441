include: numunits_conversion.yaml
task: numunits_to_digits
dataset_kwargs:
  kind: to-digits
