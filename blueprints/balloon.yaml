# A rubber balloon, blown up by a quarter. It is full of air, so it falls slowly and bounces.
format: 1
type: cloth
mesh: ../assets/balloon.obj
preset: rubber
groups:
  neck: {box: {min: [-0.05, 0, -0.05], max: [0.05, 0.02, 0.05]}}
constraints:
  distance: {}
  bend: {}
  volume: {pressure: 1.25}
  aerodynamic: {drag: 0.3, lift: 0}
