# A figure runs in a circle. Capsules follow its skeleton, and its cape follows its shoulders.
format: 1
type: scene
characters:
  - {name: runner, mesh: ../assets/figure.glb, animation: run, velocity: [0, 0, 3.5], turn: 35}
actors:
  - {name: cape, blueprint: ../blueprints/cape.yaml, character: runner}
bodies:
  - {name: floor, shape: plane}
