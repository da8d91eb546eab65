format: 1
type: fluid
preset: sand
spacing: 0.015
friction: 0.65                 # its pile stands at 33 degrees
capacity: 12000                # emitters wait at this many particles
