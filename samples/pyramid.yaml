# A pyramid of 385 boxes, and a wrecking ball that swings into it.
format: 1
type: scene
bodies:
  - {name: floor, shape: plane}
  - {<<: &box {shape: box, size: [0.5, 0.5, 0.5], mass: 20}, name: level1, position: [-2.3625, 0.25, -2.3625], repeat: {count: [10, 1, 10], step: [0.525, 0, 0.525]}}
  - {<<: *box, name: level2, position: [-2.1, 0.75, -2.1], repeat: {count: [9, 1, 9], step: [0.525, 0, 0.525]}}
  - {<<: *box, name: level3, position: [-1.8375, 1.25, -1.8375], repeat: {count: [8, 1, 8], step: [0.525, 0, 0.525]}}
  - {<<: *box, name: level4, position: [-1.575, 1.75, -1.575], repeat: {count: [7, 1, 7], step: [0.525, 0, 0.525]}}
  - {<<: *box, name: level5, position: [-1.3125, 2.25, -1.3125], repeat: {count: [6, 1, 6], step: [0.525, 0, 0.525]}}
  - {<<: *box, name: level6, position: [-1.05, 2.75, -1.05], repeat: {count: [5, 1, 5], step: [0.525, 0, 0.525]}}
  - {<<: *box, name: level7, position: [-0.7875, 3.25, -0.7875], repeat: {count: [4, 1, 4], step: [0.525, 0, 0.525]}}
  - {<<: *box, name: level8, position: [-0.525, 3.75, -0.525], repeat: {count: [3, 1, 3], step: [0.525, 0, 0.525]}}
  - {<<: *box, name: level9, position: [-0.2625, 4.25, -0.2625], repeat: {count: [2, 1, 2], step: [0.525, 0, 0.525]}}
  - {<<: *box, name: level10, position: [0, 4.75, 0], repeat: {count: [1, 1, 1], step: [0.525, 0, 0.525]}}
  - {name: ball, shape: sphere, radius: 0.6, mass: 3000, position: [-7, 9, 0.8], color: [0.2, 0.2, 0.22]}
joints:
  - {type: distance_range, a: ball, b: world, anchor_b: [-0.5, 9, 0.8]}
