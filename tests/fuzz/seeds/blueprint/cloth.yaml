format: 1
type: cloth
mesh: ../assets/flag.obj
up: z
fit: 1.5
density: 0.3
static_friction: 0.6
restitution: 0.1
stickiness: 2
self_collision: true
tear_force: 50
groups:
  edge: {vertices: [0, 1, 2]}
  all: &all {box: {min: [-9, -9, -9], max: [9, 9, 9]}}
  again: {<<: *all}
constraints:
  distance: {compliance: 0.001, compression: 0.1}
  bend: {compliance: 2}
  tether: {group: edge, stretch: 0.01, compliance: 0.1}
  aerodynamic: {drag: 1, lift: 0.2}
maps:
  mass: {vertices: [1, 1, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3], groups: {edge: 3}}
  radius: {gradient: {from: [0, 2, 0], to: [1, 0, 0], start: 0.1, end: 1}}
  tear_force: {groups: {edge: 2}}
