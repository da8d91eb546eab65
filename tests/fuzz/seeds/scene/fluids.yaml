format: 1
type: scene
solver:
  rate: 50
  gravity: [0, -9, 0]
  constraints: {density: {iterations: 2, mode: parallel, relaxation: 1.2}}
actors:
  - blueprint: {type: fluid, spacing: 0.05, foam: 1, capacity: 100}
    velocity: [1, 0, 0]
    fill: {min: [0, 0, 0], max: [0.15, 0.15, 0.15], color: [1, 0, 0]}
    emitters:
      - {shape: box, size: [0.1, 0.1, 0.1], position: [0, 0.3, 0], rotation: [0, 10, 0], rate: 200, lifetime: 0.02}
      - {shape: sphere, radius: 0.06, direction: [1, 0, 0], speed: 2, burst: 3, interval: 0.01, start: 0.01}
  - blueprint: {type: fluid, preset: sand, spacing: 0.05, capacity: 50}
    position: [0.2, 0.1, 0]
    emitters: {radius: 0.06, duration: 1}
bodies:
  - {shape: plane}
  - {shape: box, size: [0.1, 0.1, 0.1], density: 500, position: [0.1, 0.2, 0.1]}
drains:
  - {shape: sphere, radius: 0.05, position: [0.1, 0, 0]}
