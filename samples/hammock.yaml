# An empty hammock. jolt_hammock.cpp drops one of Jolt's crates into it.
format: 1
type: scene
solver: {substeps: 20}
actors:
  - name: hammock
    blueprint: ../blueprints/hammock.yaml
    position: [0, 1.2, 0]
    attachments: [{group: head}, {group: foot}]
bodies:
  - {name: floor, shape: plane}
  - name: post
    shape: box
    size: [0.08, 1.3, 0.45]
    position: [-1.36, 0.65, 0]
    color: [0.55, 0.38, 0.24]
    repeat: {count: [2, 1, 1], step: [2.72, 0, 0]}
