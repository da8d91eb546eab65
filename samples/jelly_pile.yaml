# Jelly rabbits fall into a heap.
format: 1
type: scene
actors:
  - {blueprint: ../blueprints/rabbit.yaml, position: [-0.07, 0.3, -0.14], rotation: [-80, 230, 60]}
  - {blueprint: ../blueprints/rabbit.yaml, position: [0.13, 1.1, 0.12], rotation: [50, 330, -30]}
  - {blueprint: ../blueprints/rabbit.yaml, position: [0.02, 1.8, -0.08], rotation: [-80, 110, 20]}
  - {blueprint: ../blueprints/rabbit.yaml, position: [-0.10, 2.5, 0.00], rotation: [30, 320, -30]}
  - {blueprint: ../blueprints/rabbit.yaml, position: [0.15, 3.3, -0.02], rotation: [50, 330, 30]}
  - {blueprint: ../blueprints/rabbit.yaml, position: [0.09, 4.0, -0.04], rotation: [60, 100, 40]}
bodies:
  - {name: floor, shape: plane}
  - {shape: box, size: [1.1, 0.25, 0.05], position: [0, 0.125, -0.55], repeat: {count: [1, 1, 2], step: [0, 0, 1.1]}}
  - {shape: box, size: [0.05, 0.25, 1.15], position: [-0.55, 0.125, 0], repeat: {count: [2, 1, 1], step: [1.1, 0, 0]}}
