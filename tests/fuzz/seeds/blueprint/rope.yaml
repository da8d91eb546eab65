format: 1
type: rope
path: [[0, 1, 0], [1, 1, 0]]
segments: 2
start_pose: [[0, 1, 0], [0.5, 1, 0], [0.5, 0.5, 0]]
tube: {section: [[1, 0], [0, 1], [-1, -1]], smoothing: 3, caps: true, uv_length: 2}
