# A cannonball holes a sail. Then it is slashed, and the gale rips what is left.
format: 1
type: scene
solver:
  wind: {velocity: [0, 0, -9], gust: 3}
actors:
  - name: sail
    position: [-0.75, 0.5, 0]
    color: [0.93, 0.9, 0.8]
    blueprint:
      type: cloth
      mesh: ../assets/flag.obj
      preset: denim
      tear_force: 300
      groups:
        head: {box: {min: [0, 1, 0], max: [1.5, 1, 0]}}
        foot: {box: {min: [0, 0, 0], max: [1.5, 0, 0]}}
    attachments: [{group: head}, {group: foot}]
bodies:
  - {name: floor, shape: plane}
  - {name: yard, shape: capsule, radius: 0.02, length: 1.7, position: [0, 0.47, 0], rotation: [0, 0, 90], repeat: {count: [1, 2, 1], step: [0, 1.06, 0]}}
  - {name: shot, shape: sphere, radius: 0.08, mass: 8, damping: 0.3, rolling_friction: 0.2, position: [-0.1, 0.9, 3], velocity: [0, 2.6, -7], color: [0.2, 0.2, 0.22]}
  - {name: wall, shape: box, size: [4, 2, 0.2], position: [0, 1, -2]}
script:
  - {time: 2, actor: sail, cut: {blade: [[-0.9, 1.3, 1], [0.55, 0.75, -0.2], [-0.9, 1.3, -1.5]]}}
