apiVersion: v1
kind: List
items:
- {apiVersion: writes.example.com/v1, kind: Shape, metadata: {name: old-repeats},
   spec: {ports: [{}, {}]}, status: {phase: Ready}}
