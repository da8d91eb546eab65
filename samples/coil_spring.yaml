# A weight bobs on a steel spring, which is as stiff as its wire on the usual ten substeps.
format: 1
type: scene
actors:
  - name: spring
    blueprint: ../blueprints/spring.yaml
    position: [0, 1, 0]
    color: [0.6, 0.62, 0.66]
    attachments:
      - {group: start}
      - {group: end, body: weight}
bodies:
  - {name: weight, shape: cylinder, radius: 0.06, length: 0.08, mass: 2, position: [0, 0.64, 0]}
