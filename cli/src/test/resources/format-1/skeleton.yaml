format: 1
description: A skeleton of format 1
parameters: {steps: 2, face: 100B}
require:
  - {that: ranks % 2 == 0, message: needs an even number of ranks}
grids: {ring: {axes: [x], periodic: true}}
communicators: {line: {along: x}}
values: {next: (rank + 1) % ranks, last: (rank + ranks - 1) % ranks}
routines:
  pass: {takes: [bytes], do: [{sendrecv: {to: next, from: last, size: bytes, tag: 3}}]}
program:
  - repeat: steps
    index: step
    do:
      - phase: edges
        do:
          - ihalo: {faces: face, request: edges}
          - compute: {flops: 1000}
          - wait: edges
      - let: {grown: 10B * (step + 1)}
      - {call: pass, with: {bytes: grown}}
      - if: step == 0
        then: [{allreduce: {size: 8B, in: line, algorithm: recursive-doubling}}]
        else: [{bcast: {size: 1kB, root: 1, algorithm: binomial}}]
