# Two soft sheets each take a heavy bar. The right one has `area` too, so it draws in at the waist as it stretches.
format: 1
type: scene
actors:
  - name: plain
    blueprint:
      type: cloth
      mesh: ../assets/flag.obj
      density: 1
      damping: 2
      groups: &edges
        top: {box: {min: [0, 0, 0], max: [0, 1, 0]}}
        bottom: {box: {min: [1.5, 0, 0], max: [1.5, 1, 0]}}
      constraints: {distance: {stiffness: 60}, bend: {}}
    position: [-1.2, 2.6, 0]
    rotation: [0, 0, -90]
    attachments: [{group: top}, {group: bottom, body: left_bar}]
  - name: rubber
    blueprint:
      type: cloth
      mesh: ../assets/flag.obj
      density: 1
      damping: 2
      groups: *edges
      constraints: {distance: {stiffness: 40}, bend: {}, area: {stiffness: 2000}}
    position: [0.2, 2.6, 0]
    rotation: [0, 0, -90]
    attachments: [{group: top}, {group: bottom, body: right_bar}]
bodies:
  - {name: floor, shape: plane}
  - {name: left_bar, shape: box, size: [1.1, 0.05, 0.05], position: [-0.7, 1.07, 0], mass: 2}
  - {name: right_bar, shape: box, size: [1.1, 0.05, 0.05], position: [0.7, 1.07, 0], mass: 2}
