# A prefab: four metres of rope on a beam, to swing on. The figure's limbs pass through it, so that running into it does
# not knock it out of reach.
format: 1
type: scene
actors:
  - name: rope
    layers: [2]
    mask: []
    color: [0.6, 0.45, 0.25]
    attachments: [{group: start}]
    blueprint:
      type: rope
      radius: 0.025
      density: 0.5
      segments: 24
      path: [{position: [0, 0, 0]}, {position: [0, -4, 0]}]
      constraints: {chain: {}, bend: {}, aerodynamic: {}}
bodies:
  - {name: beam, shape: box, size: [0.25, 0.25, 3], mask: [], color: [0.45, 0.3, 0.2]}
