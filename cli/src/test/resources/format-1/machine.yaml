format: 1
name: sample
description: A machine file of format 1
validated: false
nodes: 8
node:
  cores: 4
  ranks: 1
  speed: 1Gflops
  accelerator_speed: 1Tflops
  reduction_rate: {0B: 10GB/s, 1MiB: 5GB/s}
  reduction_overhead: 0s
  nics: 1
  inside: {latency: 100ns, bandwidth: 40GB/s}
mpi:
  send_overhead: {0B: 300ns, 8KiB: 900ns}
  receive_overhead: 200ns
  gap: 10ns
  eager_limit: 16KiB
  test_delay: 1us
  iprobe_delay: 0s
topology:
  kind: fat-tree
  endpoints_per_switch: 4
  children: [2]
  taper: 2
  links:
    endpoint: {bandwidth: 10GB/s, latency: 500ns}
    leaf: {bandwidth: 100Gbps, latency: 350ns}
routing: minimal
faults:
  slow:
    - {name: node 7, speed: 50%}
provenance:
  node.nics: {sourced: a manual}
  mpi.gap: {assumed: typical}
