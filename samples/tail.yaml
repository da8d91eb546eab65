# A tail of bones on a body that turns.
format: 1
type: scene
actors:
  - {name: tail, blueprint: ../blueprints/tail.yaml, position: [0.18, 0.5, 0], attachments: [{group: roots, body: rump}]}
bodies:
  - {name: floor, shape: plane}
  - {name: rump, shape: sphere, radius: 0.2, position: [0, 0.5, 0], spin: [0, 150, 0]}
