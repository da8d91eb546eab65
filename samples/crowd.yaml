# Walkers at four levels of detail, from the front row to the back. A game would choose them by distance.
format: 1
type: scene
solver:
  wind: {velocity: [1, 0, -2], gust: 1.5}
characters:
  - &walker {name: walker1, position: [0, 0, 0], phase: 0.0, mesh: ../assets/figure.glb, animation: walk, velocity: [0, 0, 1.2]}
  - {<<: *walker, name: walker2, position: [1.3, 0, 0], phase: 0.1}
  - {<<: *walker, name: walker3, position: [2.6, 0, 0], phase: 0.1}
  - {<<: *walker, name: walker4, position: [3.9, 0, 0], phase: 0.5}
  - {<<: *walker, name: walker5, position: [5.2, 0, 0], phase: 0.2}
  - {<<: *walker, name: walker6, position: [0.6, 0, -1.6], phase: 0.4}
  - {<<: *walker, name: walker7, position: [1.9, 0, -1.6], phase: 0.4}
  - {<<: *walker, name: walker8, position: [3.2, 0, -1.6], phase: 0.9}
  - {<<: *walker, name: walker9, position: [4.5, 0, -1.6], phase: 0.3}
  - {<<: *walker, name: walker10, position: [5.8, 0, -1.6], phase: 0.9}
  - {<<: *walker, name: walker11, position: [0, 0, -3.2], phase: 0.0, capsules: 0}
  - {<<: *walker, name: walker12, position: [1.3, 0, -3.2], phase: 0.9, capsules: 0}
  - {<<: *walker, name: walker13, position: [2.6, 0, -3.2], phase: 0.2, capsules: 0}
  - {<<: *walker, name: walker14, position: [3.9, 0, -3.2], phase: 0.6, capsules: 0}
  - {<<: *walker, name: walker15, position: [5.2, 0, -3.2], phase: 0.6, capsules: 0}
  - {<<: *walker, name: walker16, position: [0.6, 0, -4.8], phase: 0.8, capsules: 0}
  - {<<: *walker, name: walker17, position: [1.9, 0, -4.8], phase: 0.5, capsules: 0}
  - {<<: *walker, name: walker18, position: [3.2, 0, -4.8], phase: 0.8, capsules: 0}
  - {<<: *walker, name: walker19, position: [4.5, 0, -4.8], phase: 0.7, capsules: 0}
  - {<<: *walker, name: walker20, position: [5.8, 0, -4.8], phase: 0.8, capsules: 0}
actors:
  - {blueprint: ../blueprints/cape.yaml, character: walker1}
  - {blueprint: ../blueprints/cape.yaml, character: walker2}
  - {blueprint: ../blueprints/cape.yaml, character: walker3}
  - {blueprint: ../blueprints/cape.yaml, character: walker4}
  - {blueprint: ../blueprints/cape.yaml, character: walker5}
  - {blueprint: ../blueprints/cape.yaml, character: walker6, detail: {substeps: 4}}
  - {blueprint: ../blueprints/cape.yaml, character: walker7, detail: {substeps: 4}}
  - {blueprint: ../blueprints/cape.yaml, character: walker8, detail: {substeps: 4}}
  - {blueprint: ../blueprints/cape.yaml, character: walker9, detail: {substeps: 4}}
  - {blueprint: ../blueprints/cape.yaml, character: walker10, detail: {substeps: 4}}
  - {blueprint: ../blueprints/cape.yaml, character: walker11, detail: {substeps: 6, interval: 3}}
  - {blueprint: ../blueprints/cape.yaml, character: walker12, detail: {substeps: 6, interval: 3}}
  - {blueprint: ../blueprints/cape.yaml, character: walker13, detail: {substeps: 6, interval: 3}}
  - {blueprint: ../blueprints/cape.yaml, character: walker14, detail: {substeps: 6, interval: 3}}
  - {blueprint: ../blueprints/cape.yaml, character: walker15, detail: {substeps: 6, interval: 3}}
  - {blueprint: ../blueprints/cape.yaml, character: walker16, detail: {simulated: false}}
  - {blueprint: ../blueprints/cape.yaml, character: walker17, detail: {simulated: false}}
  - {blueprint: ../blueprints/cape.yaml, character: walker18, detail: {simulated: false}}
  - {blueprint: ../blueprints/cape.yaml, character: walker19, detail: {simulated: false}}
  - {blueprint: ../blueprints/cape.yaml, character: walker20, detail: {simulated: false}}
bodies:
  - {name: floor, shape: plane}
