# A loose overhand knot is pulled tight by 50 kg, and holds.
format: 1
type: scene
actors:
  - name: rope
    position: [0, 1.2, 0]
    attachments:
      - {group: start}
      - {group: end, body: weight}
    blueprint:
      type: rope
      radius: 0.015
      spacing: 0.03
      damping: 2
      self_collision: true
      tube: {sides: 12, smoothing: 3}
      path:
        - {position: [0, 0.3, 0], color: [0.8, 0.25, 0.22]}
        - [-0.01, 0.059, -0.027]
        - [0.078, -0.004, 0.046]
        - [0.101, -0.092, 0.047]
        - [0.054, -0.137, -0.026]
        - [-0.017, -0.1, -0.059]
        - [-0.05, 0, 0]
        - [-0.017, 0.1, 0.059]
        - [0.054, 0.137, 0.026]
        - [0.101, 0.092, -0.047]
        - [0.078, 0.004, -0.046]
        - [-0.01, -0.059, 0.027]
        - {position: [0, -0.3, 0], color: [0.93, 0.69, 0.2]}
bodies:
  - {name: weight, shape: sphere, radius: 0.06, mass: 50, damping: 8, position: [0, 0.85, 0]}
