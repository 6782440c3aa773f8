# One halo exchange on all of Aurora, with every link shared among the flows that cross it.
machine: aurora
ranks_per_node: 96
ranks: 1019904
network: bulk
routing: adaptive
workload:
  name: halo3d
  iterations: 1
  size: 64KiB # of each of the six faces
  compute: 100us
  jitter: 5us
