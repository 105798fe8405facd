apiVersion: v1
kind: List
items:
- {apiVersion: writes.example.com/v1, kind: Loose, metadata: {name: left-alone},
   spec: {size: 0, name: a}}
