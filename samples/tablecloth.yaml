# A cloth falls over a round table, and over a box that was left on it.
format: 1
type: scene
actors:
  - name: tablecloth
    blueprint:
      type: cloth
      mesh: ../assets/square.obj
      fit: 1.6
      preset: cotton
      damping: 0.5
    position: [0, 1, 0]
bodies:
  - {name: floor, shape: plane}
  - name: table
    shape: compound
    color: [0.55, 0.38, 0.24]
    parts:
      - {shape: cylinder, radius: 0.5, length: 0.04, position: [0, 0.73, 0]}
      - {shape: cylinder, radius: 0.05, length: 0.7, position: [0, 0.36, 0]}
      - {shape: cylinder, radius: 0.28, length: 0.03, position: [0, 0.015, 0]}
  - {name: box, shape: box, size: [0.25, 0.16, 0.17], position: [0.1, 0.83, 0], rotation: [0, 25, 0]}
