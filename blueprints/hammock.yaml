format: 1
type: cloth
mesh: ../assets/hammock.obj
density: 1.5
radius: 0.01
damping: 1
friction: 0.8
groups:
  head: {box: {min: [-2, -1, -1], max: [-1.29, 1, 1]}}
  foot: {box: {min: [1.29, -1, -1], max: [2, 1, 1]}}
