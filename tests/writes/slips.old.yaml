apiVersion: v1
kind: List
items:
- {apiVersion: writes.example.com/v1, kind: Slip, metadata: {name: grown},
   spec: {tags: [a]}}
