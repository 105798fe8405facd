apiVersion: example.com/v1
kind: Scale
metadata: {name: old}
spec: {weight: 1.5}
