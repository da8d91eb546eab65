# A cotton curtain with a weighted hem. Attach `rail`.
format: 1
type: cloth
mesh: ../assets/curtain.obj
preset: cotton
damping: 0.3
groups:
  rail: {box: {min: [-1, 2, -1], max: [1, 2, 1]}}
  hem: {box: {min: [-1, 0, -1], max: [1, 0.06, 1]}}
maps:
  mass: {groups: {hem: 3}}
