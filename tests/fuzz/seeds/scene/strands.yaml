format: 1
type: scene
solver: {wind: {velocity: [1, 0, 0], gust: 2, gust_period: 1, gust_size: 3}, air_density: 2, sleep_time: 0.01}
actors:
  - name: rope
    blueprint: {type: rope, segments: 6, path: [[0, 1, 0], {position: [0.5, 1, 0], name: eye}, [1, 1, 0]]}
    attachments: [{group: start}, {group: eye, slides: true}, {group: end, body: ball, compliance: 0.01}]
  - name: rod
    blueprint: {type: rod, segments: 4, path: [[0, 1.1, 0], [0, 1.1, 1]]}
    attachments: [{group: end, breaking_force: 10}]
  - name: cloth
    blueprint: {type: cloth, mesh: ../assets/flag.obj, tear_force: 5, groups: {corner: {vertices: [0]}}}
    detail: {substeps: 1}
bodies:
  - {name: ball, shape: sphere, radius: 0.1, mass: 2, position: [1.1, 1, 0]}
stitches:
  - {a: rod.start, b: cloth.corner, compliance: 0.01, closing_speed: 2}
zones:
  - {type: vortex, effect: wind, position: [0, 1, 0], direction: [0, 1, 0], radius: 2, strength: 5, falloff: 0.2}
script:
  - {time: 0, actor: rope, winch: {speed: 2, length: 2, acceleration: 50, max_force: 100, at: 0.2}}
  - {time: 0, actor: rod, steer: {curvature: [10, 0, 5], from: 0.1, to: 0.8}}
  - {time: 0.1, actor: rope, cut: {at: 0.8}}
  - {time: 0.1, actor: cloth, cut: {blade: [[0.2, -1, -1], [0.2, 3, 0], [0.2, -1, 1]]}}
