# A prefab: a lantern that hangs on a cord from a post. The floor is for the editor, and stays behind in the game.
format: 1
type: scene
actors:
  - name: cord
    color: [0.25, 0.2, 0.15]
    attachments: [{group: start}, {group: end, body: lantern}]
    blueprint:
      type: rope
      radius: 0.012
      segments: 8
      path: [{position: [0.6, 2.3, 0]}, {position: [0.6, 1.75, 0]}]
bodies:
  - {name: floor, shape: plane}
  - name: post
    shape: compound
    mask: []
    color: [0.45, 0.3, 0.2]
    parts:
      - {shape: box, size: [0.08, 2.4, 0.08], position: [0, 1.2, 0]}
      - {shape: box, size: [0.75, 0.06, 0.06], position: [0.33, 2.33, 0]}
  - {name: lantern, shape: box, size: [0.2, 0.28, 0.2], position: [0.6, 1.6, 0], mass: 1, damping: 0.3, color: [1, 0.85, 0.3]}
