# Four sheets fall into a pile over a ball.
format: 1
type: scene
actors:
  - {blueprint: ../blueprints/sheet.yaml, position: [0, 0.45, 0]}
  - {blueprint: ../blueprints/sheet.yaml, position: [0.1, 0.65, 0.05], rotation: [10, 30, 0]}
  - {blueprint: ../blueprints/sheet.yaml, position: [-0.1, 0.95, 0], rotation: [0, 60, 15]}
  - {blueprint: ../blueprints/sheet.yaml, position: [0, 1.7, -0.2], rotation: [80, 0, 0]}
bodies:
  - {name: floor, shape: plane}
  - {name: ball, shape: sphere, radius: 0.18, position: [0, 0.18, 0]}
