# A cape for assets/figure.glb. A coarse proxy is simulated, and the fine mesh follows it.
format: 1
type: cloth
mesh: ../assets/cape.obj
proxy: {spacing: 0.05}
wearer: ../assets/figure.glb
preset: denim
radius: 0.015
collision: particles
groups:
  collar: {box: {min: [-1, 1.45, -1], max: [1, 2, 1]}}
constraints:
  distance: {}
  bend: {stiffness: 3e-4}
  tether: {}
  aerodynamic: {}
  skin: {group: collar, max_distance: 1.2, backstop: 0.2, linear_inertia: 0.8, angular_inertia: 0.7}
maps:
  # Close to the shoulders, and free at the hem.
  max_distance:
    gradient: {from: [0, 1.5, 0], to: [0, 0.5, 0], start: 0, end: 1}
  backstop:
    gradient: {from: [0, 1.4, 0], to: [0, 0.5, 0], start: 0.05, end: 1}
