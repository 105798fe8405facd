apiVersion: example.com/v1
kind: Cup
metadata: {name: old}
spec: {size: 1, handle: true}
