apiVersion: v1
kind: List
items:
- {apiVersion: writes.example.com/v1, kind: Rule, metadata: {name: renamed},
   spec: {id: a}}
- {apiVersion: writes.example.com/v1, kind: Rule, metadata: {name: shrunk},
   spec: {named: [{name: a, size: 2}, {name: b, size: 1}]}}
- {apiVersion: writes.example.com/v1, kind: Rule, metadata: {name: forgiven},
   spec: {even: 1}}
- {apiVersion: writes.example.com/v1, kind: Rule, metadata: {name: error-stays},
   spec: {divisor: 0}}
