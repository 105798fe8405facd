apiVersion: example.com/v1
kind: Stone
metadata: {name: old}
spec: {size: big, shape: true, note: undeclared}
