apiVersion: example.com/v2
kind: Reel
metadata: {name: objects-for-scalars}
spec:
  line: {metres: 30}
  handle: {wood: ash}
  brake: {pads: 2}
  note: null
  clip: {spring: {turns: 3}}
  knots: [{at: 1}]
  tags: {colour: {red: 255}}
---
apiVersion: example.com/v2
kind: Reel
metadata: {name: lists-and-maps-swapped}
spec:
  knots: {first: {at: 1}}
  tags: [{colour: red}]
---
apiVersion: example.com/v1
kind: Reel
metadata: {name: as-declared}
spec:
  brake: 2
  clip: {}
