# Sand pours into a pile, whose slope is set by its friction.
format: 1
type: scene
actors:
  - name: sand
    blueprint: ../blueprints/sand.yaml
    emitters:
      - {position: [0, 0.45, 0], radius: 0.04, speed: 0.9}
bodies:
  - {name: floor, shape: plane, friction: 0.8}
