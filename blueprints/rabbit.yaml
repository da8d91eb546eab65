# A jelly rabbit whose ears are softer than the rest.
format: 1
type: softbody
mesh: ../assets/rabbit.obj
preset: jelly
spacing: 0.055
radius: 0.015
groups:
  ears: {box: {min: [-1, 0.5, -1], max: [1, 1, 1]}}
maps:
  shape_compliance: {groups: {ears: 1.5}}
