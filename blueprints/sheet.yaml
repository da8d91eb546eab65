# A cotton square that does not pass through itself.
format: 1
type: cloth
mesh: ../assets/square.obj
preset: cotton
radius: 0.004
damping: 0.5
self_collision: true
groups:
  middle: {box: {min: [-0.04, 0, -0.04], max: [0.04, 0, 0.04]}}
