# Four metres of rope to swing on. Attach `start` overhead, and `end` to whoever grabs it.
format: 1
type: rope
radius: 0.025
density: 0.5
segments: 24
path:
  - {position: [0, 0, 0]}
  - {position: [0, -4, 0]}
constraints:
  chain: {}
  bend: {}
  aerodynamic: {}
