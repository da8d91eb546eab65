format: 1
type: fluid
preset: water
spacing: 0.025                 # between particles, m
vorticity: 0.5
foam: 1
