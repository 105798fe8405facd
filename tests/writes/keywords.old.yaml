apiVersion: v1
kind: List
items:
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: left-alone},
   spec: {text: toolong, count: 1}}
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: changed},
   spec: {text: toolong}}
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: in-changed-list},
   spec: {sizes: [10]}}
