# An allreduce without a machine: a flat LogGOPS network of any size. Try --ranks 2^20.
ranks: 1024
workload: {name: allreduce, size: 8B}
collectives: {allreduce: recursive-doubling}
