apiVersion: v1
kind: List
items:
- {apiVersion: writes.example.com/v1, kind: Library, metadata: {name: later},
   spec: {since: "2024-01-01"}}
- {apiVersion: writes.example.com/v1, kind: Library, metadata: {name: reordered},
   spec: {tags: [a, b]}}
