format: 1
type: softbody
mesh: ../assets/rabbit.obj
scale: 1
spacing: 0.07
sampling: both
constraints:
  shape_matching: {stiffness: 5e4, poisson_ratio: 0.3, plasticity: {yield: 0.1, creep: 3, recovery: 1, limit: 0.4}}
  volume: {pressure: 1.2, compliance: 1e-6}
