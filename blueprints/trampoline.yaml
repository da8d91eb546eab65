# The mat of a trampoline. It is coarse and heavy, since a particle's mass bounds the load that it can pass on.
format: 1
type: cloth
mesh: ../assets/disc.obj
density: 2
radius: 0.01
friction: 0.8
groups:
  rim:
    vertices: [
      169, 170, 171, 172, 173, 174, 175, 176, 177, 178, 179, 180, 181, 182, 183, 184, 185, 186, 187, 188, 189,
      190, 191, 192, 193, 194, 195, 196, 197, 198, 199, 200, 201, 202, 203, 204, 205, 206, 207, 208, 209, 210,
      211, 212, 213, 214, 215, 216]
constraints:
  distance: {stiffness: 40000}
