format: 1
machine: machine.yaml
skeleton: skeleton.yaml
ranks: 8
network: flow
seed: 1
