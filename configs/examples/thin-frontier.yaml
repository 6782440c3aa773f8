# A machine file, not a run: Frontier with global links of a quarter of the bandwidth.
format: 1
extends: frontier
name: thin-frontier
description: Frontier with slower links between its groups
topology:
  links:
    global: {bandwidth: 6.25GB/s}
