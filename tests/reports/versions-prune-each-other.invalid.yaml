apiVersion: example.com/v1
kind: Reel
metadata: {name: object-in-v1}
spec:
  handle: {wood: ash}
