# A ball knocks a door open against its stop, and the closer swings it shut again. A curtain hangs from the door.
format: 1
type: scene
bodies:
  - {name: floor, shape: plane, rolling_friction: 0.005}
  - name: frame
    shape: compound
    parts:
      - {shape: box, size: [0.6, 2.3, 0.12], position: [-0.32, 1.15, 0]}
      - {shape: box, size: [0.6, 2.3, 0.12], position: [1.22, 1.15, 0]}
      - {shape: box, size: [0.94, 0.25, 0.12], position: [0.45, 2.175, 0]}
  - {name: door, shape: box, size: [0.9, 2, 0.04], position: [0.45, 1.02, 0], mass: 25, color: [0.55, 0.38, 0.24]}
  - {name: ball, shape: sphere, radius: 0.2, position: [0.65, 0.9, 2], velocity: [0, 1, -6], mass: 8}
joints:
  - type: hinge
    a: door
    b: frame
    anchor: [0, 1, 0]
    axis: [0, 1, 0]
    range: [0, 100]
    motor: {target: 0, compliance: 0.08}   # a spring of 12.5 N·m for each radian
    angular_damping: 5
actors:
  - name: curtain
    blueprint:
      type: cloth
      mesh: ../assets/square.obj
      fit: 0.6
      preset: cotton
      groups: {top: {box: {min: [-1, -1, -1], max: [1, 1, -0.299]}}}
    position: [0.45, 1.55, 0.04]
    rotation: [90, 0, 0]
    attachments: [{group: top, body: door}]
