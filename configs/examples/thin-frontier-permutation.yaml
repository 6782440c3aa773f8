# Random traffic on a machine file. Compare with --machine frontier to see what the thinner links cost.
machine: thin-frontier.yaml
ranks: 4096
workload: {name: permutation, size: 1MiB, iterations: 2}
