format: 1
type: fluid
granular: false
spacing: 0.02
density: 900
viscosity: 3
surface_tension: 0.03
vorticity: 1
diffusion: 0.001
foam: 2
foam_lifetime: 1
color: [1, 0.5, 0]
constraints:
  density: {compliance: 1e-6}
