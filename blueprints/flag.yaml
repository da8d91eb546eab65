# A silk flag. Attach `hoist` and give the scene some wind.
format: 1
type: cloth
mesh: ../assets/flag.obj
preset: silk
density: 0.1
groups:
  hoist: {box: {min: [0, 0, 0], max: [0, 1, 0]}}
constraints:
  distance: {}
  bend: {stiffness: 1e-4}
  tether: {group: hoist}
  aerodynamic: {drag: 1.2, lift: 0.8}
