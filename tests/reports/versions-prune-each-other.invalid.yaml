apiVersion: example.com/v1
kind: Reel
metadata: {name: object-in-v1}
spec:
  handle: {wood: ash}
---
apiVersion: example.com/v1
kind: Reel
metadata: {name: neither-int-nor-string}
spec:
  brake: true
---
apiVersion: example.com/v1
kind: Reel
metadata: {name: closed-in-v1}
spec:
  clip: {spring: 1}
