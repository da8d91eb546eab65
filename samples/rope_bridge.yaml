# Planks hang between two ropes, and a 150 kg ball rolls onto them between the handrails.
format: 1
type: scene
actors:
  - name: near
    position: [0, 0, 0.45]
    color: &hemp [0.72, 0.6, 0.4]
    blueprint: &span
      type: rope
      radius: 0.02
      density: 0.3
      damping: 0.5
      path: [[-3, 2, 0], [0, 1.55, 0], [3, 2, 0]]
      segments: 48
      groups:
        p1: {vertices: [1, 3]}
        p2: {vertices: [5, 7]}
        p3: {vertices: [9, 11]}
        p4: {vertices: [13, 15]}
        p5: {vertices: [17, 19]}
        p6: {vertices: [21, 23]}
        p7: {vertices: [25, 27]}
        p8: {vertices: [29, 31]}
        p9: {vertices: [33, 35]}
        p10: {vertices: [37, 39]}
        p11: {vertices: [41, 43]}
        p12: {vertices: [45, 47]}
    attachments: &planks
      - {group: start}
      - {group: end}
      - {group: p1, body: plank1}
      - {group: p2, body: plank2}
      - {group: p3, body: plank3}
      - {group: p4, body: plank4}
      - {group: p5, body: plank5}
      - {group: p6, body: plank6}
      - {group: p7, body: plank7}
      - {group: p8, body: plank8}
      - {group: p9, body: plank9}
      - {group: p10, body: plank10}
      - {group: p11, body: plank11}
      - {group: p12, body: plank12}
  - {name: far, blueprint: *span, position: [0, 0, -0.45], color: *hemp, attachments: *planks}
  - {name: near_rail, blueprint: *span, position: [0, 0.6, 0.45], color: *hemp, attachments: &ends [{group: start}, {group: end}]}
  - {name: far_rail, blueprint: *span, position: [0, 0.6, -0.45], color: *hemp, attachments: *ends}
bodies:
  - {name: floor, shape: plane}
  - {name: bank, shape: box, size: [1.5, 2, 2], position: [-3.8, 1, 0], repeat: {count: [2, 1, 1], step: [7.6, 0, 0]}}
  - {name: near_post, shape: cylinder, radius: 0.05, length: 0.8, position: [-3.08, 2.4, 0.45], repeat: &posts {count: [2, 1, 1], step: [6.16, 0, 0]}}
  - {name: far_post, shape: cylinder, radius: 0.05, length: 0.8, position: [-3.08, 2.4, -0.45], repeat: *posts}
  - {name: ball, shape: sphere, radius: 0.35, mass: 150, position: [-3.5, 2.35, 0], velocity: [2, 0, 0]}
  - {name: plank1, position: [-2.76, 1.929, 0], rotation: [0, 0, -15.6], <<: &plank {shape: box, size: [0.42, 0.05, 1], mass: 8, color: [0.55, 0.38, 0.24]}}
  - {name: plank2, position: [-2.26, 1.804, 0], rotation: [0, 0, -12.8], <<: *plank}
  - {name: plank3, position: [-1.77, 1.704, 0], rotation: [0, 0, -10.0], <<: *plank}
  - {name: plank4, position: [-1.27, 1.629, 0], rotation: [0, 0, -7.1], <<: *plank}
  - {name: plank5, position: [-0.76, 1.578, 0], rotation: [0, 0, -4.3], <<: *plank}
  - {name: plank6, position: [-0.25, 1.553, 0], rotation: [0, 0, -1.4], <<: *plank}
  - {name: plank7, position: [0.25, 1.553, 0], rotation: [0, 0, 1.4], <<: *plank}
  - {name: plank8, position: [0.76, 1.578, 0], rotation: [0, 0, 4.3], <<: *plank}
  - {name: plank9, position: [1.27, 1.629, 0], rotation: [0, 0, 7.1], <<: *plank}
  - {name: plank10, position: [1.77, 1.704, 0], rotation: [0, 0, 10.0], <<: *plank}
  - {name: plank11, position: [2.26, 1.804, 0], rotation: [0, 0, 12.8], <<: *plank}
  - {name: plank12, position: [2.76, 1.929, 0], rotation: [0, 0, 15.6], <<: *plank}
