apiVersion: example.com/v1
kind: Map
metadata: {name: old}
spec: {}
