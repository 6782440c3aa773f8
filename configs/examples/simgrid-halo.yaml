# A halo exchange on a SimGrid platform, four ranks a host, with one of SimGrid's options.
machine: simgrid-fat-tree.xml
workload: halo3d
ranks_per_node: 4
cfg: {network/crosstraffic: 0}
