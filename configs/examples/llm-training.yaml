# A step of training a dense model of about 65 billion weights on 256 accelerators, whose speed is the
# machine's. See docs/training.md.
machine: nvl72-cluster.yaml
ranks: 256
workload:
  name: training
  layers: 80
  hidden: 8192
  sequence: 4096
  vocabulary: 32000
  batch: 64
  micro_batches: 16
  tensor_parallel: 8
  pipeline_parallel: 8
  data_parallel: 4
  sharding: optimizer
  schedule: 1f1b
  overlap: true
