apiVersion: example.com/v2
kind: Reel
metadata: {name: objects-for-scalars}
spec:
  line: {metres: 30}
  handle: {wood: ash}
  knots: [{at: 1}]
  tags: {colour: {red: 255}}
---
apiVersion: example.com/v2
kind: Reel
metadata: {name: lists-and-maps-swapped}
spec:
  knots: {first: {at: 1}}
  tags: [{colour: red}]
