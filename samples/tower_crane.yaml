# A tower crane winches half a tonne off the ground, luffs its jib and slews, while the load swings.
format: 1
type: scene
actors:
  - name: cable
    color: [0.25, 0.25, 0.28]
    blueprint: {type: rope, radius: 0.025, density: 0.5, spacing: 0.2, path: [[5.9, 7.25, 0], [5.9, 1.2, 0]]}
    attachments:
      - {group: start, body: jib}
      - {group: end, body: hook}
bodies:
  - {name: floor, shape: plane}
  - {name: footing, shape: box, size: [2, 0.4, 2], position: [0, 0.2, 0]}
  - {name: tower, shape: box, size: [0.6, 6.4, 0.6], position: [0, 3.6, 0], color: &paint [0.93, 0.69, 0.2]}
  - name: turret
    shape: compound
    mass: 3000
    position: [0, 7, 0]
    color: [0.8, 0.25, 0.22]
    parts:
      - {shape: cylinder, radius: 0.55, length: 0.3}
      - {shape: box, size: [2, 0.2, 0.6], position: [-1.2, 0.25, 0]}
      - {shape: box, size: [0.7, 0.8, 0.9], position: [-1.9, 0.75, 0]}
  - {name: jib, shape: box, size: [6, 0.3, 0.3], position: [3, 7.4, 0], mass: 400, color: *paint}
  - {name: hook, shape: capsule, radius: 0.06, length: 0.08, mass: 3, position: [5.9, 1.12, 0]}
  - {name: crate, shape: box, size: [1, 1, 1], mass: 500, position: [5.9, 0.5, 0], color: [0.22, 0.47, 0.72]}
joints:
  # Its motor is too weak to drag the crate, so it slews once that is off the ground.
  - {name: slew, type: hinge, a: turret, b: tower, motor: {speed: 15, target: 150, max_force: 6000}}
  - name: luff
    type: hinge
    a: jib
    b: turret
    anchor: [0.1, 7.4, 0]
    axis: [0, 0, 1]
    range: [0, 70]
    motor: {speed: 4, target: 35, max_force: 80000}
  - {name: swivel, type: ball, a: crate, b: hook, anchor: [5.9, 1.02, 0], swing: 45}
script:
  - {time: 0.5, actor: cable, winch: {speed: 0.6, length: 4}}
