format: 1
type: scene
bodies:
  - {name: ball, shape: sphere, radius: 0.1, mass: 5}
