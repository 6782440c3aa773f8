format: 1
name: fugaku
description: Fugaku (RIKEN), on the six-dimensional Tofu D network
validated: false
nodes: 158976
node:
  cores: 48
  ranks: 4
  speed: 50Gflops
  reduction_rate: 16.7GB/s
  nics: 6
  inside: {latency: 300ns, bandwidth: 40GB/s}
mpi:
  send_overhead: {0B: 279ns, 256B: 664ns, 16KiB: 2530ns}
  receive_overhead: {0B: 279ns, 256B: 664ns, 16KiB: 2530ns}
  gap: 10ns
  eager_limit: 32KiB
  test_delay: 1us
  iprobe_delay: 0s
topology:
  kind: torus
  dimensions: [24, 23, 24, 2, 3, 2]     # X, Y, Z, A, B, C
  wrap: [true, false, true, false, true, false]
  links:
    endpoint: {bandwidth: 6.337GB/s, latency: 200ns}
    router: {bandwidth: 6.8GB/s, latency: 90ns}
routing: minimal

provenance:
  nodes: {sourced: "r-ccs.riken.jp/en/fugaku/about"}
  node.cores: {sourced: "ExtremeFLOW/neko, discussion 2587"}
  node.ranks: {sourced: "ExtremeFLOW/neko, discussion 2587"}
  node.nics: {sourced: "notes that cite doi:10.1007/s11227-024-06201-x"}
  node.reduction_rate:
    fitted: >-
      recursive-doubling allreduce of 1 MiB on 8 nodes (HLC-Lab/pico): 704.5 us over three steps, less the ping-pong
      time of 172 us each
  mpi.send_overhead:
    fitted: >-
      RIKEN's ping-pong from C (in giordano/julia-on-fugaku): 1.05 us at 8 B, 1.98 us at 1 KiB and 172 us at 1 MiB, less
      the latencies and the bytes, halved; the sizes at which the rows start are assumed
  mpi.receive_overhead: {fitted: "the other half of the fit of mpi.send_overhead"}
  node.speed: {assumed: "one CPU core; accelerators are not modelled"}
  node.inside.latency: {assumed: "typical of shared memory"}
  node.inside.bandwidth: {assumed: "typical of shared memory"}
  mpi.gap: {assumed: "100 million messages a second and NIC"}
  mpi.eager_limit: {assumed: "typical of a native MPI"}
  mpi.test_delay: {assumed: "one turn of a polling loop"}
  mpi.iprobe_delay: {assumed: "small beside the receive that follows"}
  topology.kind: {sourced: "notes that cite doi:10.1007/s11227-024-06201-x"}
  topology.dimensions: {sourced: "public rank-mapping scripts; the product is the node count"}
  topology.wrap: {assumed: "X, Z and B are taken to wrap"}
  topology.links.endpoint.bandwidth:
    fitted: >-
      RIKEN's ping-pong from C (in giordano/julia-on-fugaku): the slope from 172 us at 1 MiB to 6,275 MB/s at 4 MiB
  topology.links.endpoint.latency: {assumed: "with one hop, the 0.49 us of a put between neighbours"}
  topology.links.router.bandwidth: {sourced: "zenn.dev/syoyo/articles/049daa2ba684a0"}
  topology.links.router.latency: {assumed: "a router and a short cable"}
  routing: {assumed: "Tofu routes in dimension order"}
