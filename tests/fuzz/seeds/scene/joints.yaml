format: 1
type: scene
bodies:
  - {shape: height_field, heights: [[0, 0.1, 0], [0.1, 0, 0.2]], spacing: 0.5, position: [-0.5, -0.2, -0.2]}
  - {shape: distance_field, mesh: ../assets/ring.obj, resolution: 8, fit: 0.3, spin: [0, 20, 0]}
  - {name: a, shape: hull, mesh: ../assets/ring.obj, mass: 1, inertia: [1, 2, 2], position: [0, 0.2, 0]}
  - {name: b, shape: cylinder, radius: 0.1, length: 0.2, density: 100, gravity_scale: 2, position: [0.1, 0.3, 0]}
  - {name: c, shape: mesh, mesh: ../assets/cup.obj, trigger: true, layers: [1, 2], mask: [0]}
joints:
  - {type: slider, a: a, b: b, axis: [1, 0, 0], range: [-1, 1], motor: {speed: 1, max_force: 5}}
  - {type: ball, a: a, swing: 30, twist: [-10, 10], angular_compliance: 0.1, breaking_torque: 100}
  - {type: distance, a: b, anchor: [0, 2, 0], length: 1.7, damping: 1, breaking_force: 500}
