# Each preset, untouched, on a table of its own.
format: 1
type: scene
actors:
  - name: chiffon
    blueprint: {type: cloth, mesh: ../assets/square.obj, fit: 0.8, preset: chiffon}
    position: [-1.1, 0.47, -1.1]
    color: [0.95, 0.75, 0.8]
  - name: silk
    blueprint: {type: cloth, mesh: ../assets/square.obj, fit: 0.8, preset: silk}
    position: [0, 0.47, -1.1]
    color: [0.8, 0.15, 0.2]
  - name: jersey
    blueprint: {type: cloth, mesh: ../assets/square.obj, fit: 0.8, preset: jersey}
    position: [1.1, 0.47, -1.1]
    color: [0.55, 0.6, 0.62]
  - name: cotton
    blueprint: {type: cloth, mesh: ../assets/square.obj, fit: 0.8, preset: cotton}
    position: [-1.1, 0.47, 0]
    color: [0.92, 0.9, 0.85]
  - name: wool
    blueprint: {type: cloth, mesh: ../assets/square.obj, fit: 0.8, preset: wool}
    position: [0, 0.47, 0]
    color: [0.25, 0.42, 0.3]
  - name: denim
    blueprint: {type: cloth, mesh: ../assets/square.obj, fit: 0.8, preset: denim}
    position: [1.1, 0.47, 0]
    color: [0.18, 0.28, 0.5]
  - name: canvas
    blueprint: {type: cloth, mesh: ../assets/square.obj, fit: 0.8, preset: canvas}
    position: [-1.1, 0.47, 1.1]
    color: [0.78, 0.7, 0.52]
  - name: leather
    blueprint: {type: cloth, mesh: ../assets/square.obj, fit: 0.8, preset: leather}
    position: [0, 0.47, 1.1]
    color: [0.42, 0.24, 0.13]
  - name: rubber
    blueprint: {type: cloth, mesh: ../assets/square.obj, fit: 0.8, preset: rubber}
    position: [1.1, 0.47, 1.1]
    color: [0.9, 0.7, 0.15]
bodies:
  - {name: floor, shape: plane}
  - {name: table1, shape: cylinder, radius: 0.2, length: 0.45, position: [-1.1, 0.225, -1.1]}
  - {name: table2, shape: cylinder, radius: 0.2, length: 0.45, position: [0, 0.225, -1.1]}
  - {name: table3, shape: cylinder, radius: 0.2, length: 0.45, position: [1.1, 0.225, -1.1]}
  - {name: table4, shape: cylinder, radius: 0.2, length: 0.45, position: [-1.1, 0.225, 0]}
  - {name: table5, shape: cylinder, radius: 0.2, length: 0.45, position: [0, 0.225, 0]}
  - {name: table6, shape: cylinder, radius: 0.2, length: 0.45, position: [1.1, 0.225, 0]}
  - {name: table7, shape: cylinder, radius: 0.2, length: 0.45, position: [-1.1, 0.225, 1.1]}
  - {name: table8, shape: cylinder, radius: 0.2, length: 0.45, position: [0, 0.225, 1.1]}
  - {name: table9, shape: cylinder, radius: 0.2, length: 0.45, position: [1.1, 0.225, 1.1]}
