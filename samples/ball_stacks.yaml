# Eighty stacks of fifteen balls stand until a cannonball arrives.
format: 1
type: scene
bodies:
  - {name: floor, shape: plane, rolling_friction: 0.01}
  - name: ball
    shape: sphere
    radius: 0.15
    mass: 1
    position: [-2.7, 0.15, -2.1]
    repeat: {count: [10, 15, 8], step: [0.6, 0.3, 0.6]}
  - {name: cannonball, shape: sphere, radius: 0.35, mass: 200, position: [-8, 0.35, 1.9], velocity: [9, 0, 0], color: [0.2, 0.2, 0.22]}
