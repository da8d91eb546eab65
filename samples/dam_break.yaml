# A column of water collapses, and runs round a pillar into the far wall of its tank.
format: 1
type: scene
actors:
  - name: water
    blueprint: ../blueprints/water.yaml
    fill: {min: [0, 0, 0], max: [0.5, 0.8, 0.6]}
bodies:
  - {name: floor, shape: plane}
  - {name: pillar, shape: box, size: [0.12, 0.6, 0.12], position: [1.2, 0.3, 0.3], rotation: [0, 30, 0]}
  - {name: left, shape: plane, rotation: [0, 0, -90]}
  - {name: right, shape: plane, position: [1.8, 0, 0], rotation: [0, 0, 90]}
  - {name: back, shape: plane, rotation: [90, 0, 0]}
  - {name: front, shape: plane, position: [0, 0, 0.6], rotation: [-90, 0, 0]}
