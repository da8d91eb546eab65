# A forked tail. Game code poses its joints with `pose_bones`; a scene can attach `roots`.
format: 1
type: bones
radius: 0.025
density: 1
damping: 2
material: {youngs_modulus: 2e6}
bones:
  - {name: base, position: [0, 0, 0], radius: 0.04}
  - {name: tail1, parent: base, position: [0.15, 0.04, 0], radius: 0.035}
  - {name: tail2, parent: tail1, position: [0.3, 0.12, 0], radius: 0.03}
  - {name: fork, parent: tail2, position: [0.42, 0.22, 0]}
  - {name: left, parent: fork, position: [0.52, 0.3, -0.07], radius: 0.02}
  - {name: left_tip, parent: left, position: [0.62, 0.33, -0.15], radius: 0.01}
  - {name: right, parent: fork, position: [0.52, 0.3, 0.07], radius: 0.02}
  - {name: right_tip, parent: right, position: [0.62, 0.33, 0.15], radius: 0.01}
