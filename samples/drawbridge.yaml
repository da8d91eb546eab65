# Two winches raise a drawbridge of 800 kg, from which a barrel rolls, and let it down on to the far bank again.
# A lantern leans in the wind.
format: 1
type: scene
solver: {wind: [1, 0, 3]}
actors:
  - name: left
    color: &iron [0.25, 0.25, 0.28]
    blueprint: &cable {type: rope, radius: 0.03, density: 2, spacing: 0.2, path: [[0.05, 5.3, 0], [3.8, 1.11, 0]]}
    position: [0, 0, -1.1]
    attachments: &ends [{group: start}, {group: end, body: bridge}]
  - {name: right, color: *iron, blueprint: *cable, position: [0, 0, 1.1], attachments: *ends}
  - name: cord
    color: *iron
    blueprint: {type: rope, spacing: 0.2, path: [[0.4, 4.6, 2.2], [0.4, 3.78, 2.2]]}
    attachments: [{group: start}, {group: end, body: lantern}]
bodies:
  - {name: moat, shape: plane}
  - {name: yard, shape: box, size: [4, 1.1, 5], position: [-2.12, 0.55, 0]}
  - {name: bank, shape: box, size: [2, 0.9, 5], position: [4.7, 0.45, 0]}
  - name: gate
    shape: compound
    parts:
      - {shape: box, size: [0.8, 4.5, 1.2], position: [-0.52, 3.35, -1.9]}
      - {shape: box, size: [0.8, 4.5, 1.2], position: [-0.52, 3.35, 1.9]}
      - {shape: box, size: [0.8, 1.2, 2.6], position: [-0.52, 5, 0]}
      - {shape: box, size: [0.6, 0.06, 0.06], position: [0.15, 4.64, 2.2]}
  - {name: bridge, shape: box, size: [4, 0.2, 2.4], position: [2, 1, 0], mass: 800, color: [0.55, 0.38, 0.24]}
  - name: barrel
    shape: cylinder
    radius: 0.3
    length: 0.8
    mass: 40
    rolling_friction: 0.03
    position: [1.5, 1.4, 0]
    rotation: [90, 0, 0]
    color: [0.8, 0.25, 0.22]
  - {name: lantern, shape: sphere, radius: 0.18, mass: 0.4, drag: 0.47, position: [0.4, 3.6, 2.2], color: [1, 0.8, 0.3]}
joints:
  - {type: hinge, a: bridge, anchor: [0, 1, 0], axis: [0, 0, 1], range: [-5, 85]}
script:
  - {time: 0.5, actor: left, winch: &up {speed: 1, length: 1.8}}
  - {time: 0.5, actor: right, winch: *up}
  - {time: 6, actor: left, winch: &down {speed: 1, length: 5.8}}
  - {time: 6, actor: right, winch: *down}
