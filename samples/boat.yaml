# A boat of planks floats with a crate in it, and rides the wave from a block of water that falls behind it.
format: 1
type: scene
solver: {substeps: 8}
actors:
  - name: water
    blueprint: ../blueprints/water.yaml
    fill:
      - {min: [0, 0, 0], max: [1.5, 0.2, 0.8]}
      - {min: [0, 0.2, 0], max: [0.25, 0.5, 0.8]}
bodies:
  - name: boat
    shape: compound
    parts:
      - {shape: box, size: [0.4, 0.02, 0.26]}
      - {shape: box, size: [0.4, 0.14, 0.02], position: [0, 0.06, 0.13]}
      - {shape: box, size: [0.4, 0.14, 0.02], position: [0, 0.06, -0.13]}
      - {shape: box, size: [0.02, 0.14, 0.28], position: [-0.2, 0.06, 0]}
      - shape: hull
        points: [[0.2, -0.01, -0.14], [0.2, -0.01, 0.14], [0.2, 0.13, -0.14], [0.2, 0.13, 0.14], [0.3, -0.01, 0], [0.4, 0.15, 0]]
    mass: 3
    centre_of_mass: [0.03, 0.02, 0]
    position: [0.85, 0.22, 0.4]
    rotation: [0, -20, 0]
    color: [0.62, 0.4, 0.22]
  - {name: crate, shape: box, size: [0.12, 0.12, 0.12], mass: 2, position: [0.85, 0.29, 0.4], color: [0.8, 0.25, 0.22]}
  - {name: floor, shape: plane}
  - {name: left, shape: plane, rotation: [0, 0, -90]}
  - {name: right, shape: plane, position: [1.5, 0, 0], rotation: [0, 0, 90]}
  - {name: back, shape: plane, rotation: [90, 0, 0]}
  - {name: front, shape: plane, position: [0, 0, 0.8], rotation: [-90, 0, 0]}
