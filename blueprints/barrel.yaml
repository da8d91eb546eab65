# A hollow drum that keeps its dents.
format: 1
type: softbody
mesh: ../assets/barrel.obj
sampling: surface
spacing: 0.06
radius: 0.01
density: 600
constraints:
  shape_matching:
    stiffness: 3e6
    poisson_ratio: 0
    damping: 20
    plasticity: {yield: 0.015, creep: 300}
