# A flag, a curtain and a balloon in a gusty wind.
format: 1
type: scene
solver:
  wind: {velocity: [1.2, 0, 0.9], gust: 0.8}
actors:
  - name: flag
    blueprint: ../blueprints/flag.yaml
    position: [0.3, 1.3, 0]
    attachments: [{group: hoist}]
  - name: curtain
    blueprint: ../blueprints/curtain.yaml
    position: [-1.1, 0.15, 0]
    attachments: [{group: rail}]
  - name: balloon
    blueprint: ../blueprints/balloon.yaml
    position: [0.9, 0.2, 0.4]
    attachments: [{group: neck, compliance: 2}]
zones:
  # The flag stands in a stronger current.
  - {type: directional, effect: wind, position: [1, 2, 0], direction: [1, 0, -0.3], radius: 1.3, strength: 6, falloff: 0.2}
bodies:
  - {name: floor, shape: plane}
