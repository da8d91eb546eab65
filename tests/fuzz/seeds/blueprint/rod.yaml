format: 1
type: rod
mesh: ../assets/ring.obj
closed: true
segments: 9
material: {youngs_modulus: 1e7, poisson_ratio: 0.2}
path:
  - {position: [0, 0, 0], twist: 10, color: [1, 0, 0], tangent: [0.1, 0, 0]}
  - {position: [1, 0.5, 0], name: lamp, radius: 0.02, density: 2}
  - [0, 1, 0.5]
constraints:
  stretch_shear: {stretch: 1, shear: 2}
  bend_twist: {bend: 1, twist: 2, plasticity: {yield: 10}}
  chain: {most_iterations: 4}
