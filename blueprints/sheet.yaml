# A cotton square.
format: 1
type: cloth
mesh: ../assets/square.obj
preset: cotton
radius: 0.004
damping: 0.5
groups:
  middle: {box: {min: [-0.04, 0, -0.04], max: [0.04, 0, 0.04]}}
