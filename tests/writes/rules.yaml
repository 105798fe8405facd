# CEL as its first releases have it: transition rules, sets, errors and the budget.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: rules.writes.example.com}
spec:
  group: writes.example.com
  names: {kind: Rule, plural: rules}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              id: {type: string, maxLength: 9, x-kubernetes-validations: [{rule: self == oldSelf}]}
              even: {type: integer, x-kubernetes-validations: [{rule: self % 2 == 0}]}
              divisor: {type: integer, x-kubernetes-validations: [{rule: 6 / self > 0}]}
              at: {type: string, format: date-time, x-kubernetes-validations: [{rule: "self.getHours('Asia/Kathmandu') == 17"}]}
              tags:
                type: array
                maxItems: 5
                x-kubernetes-list-type: set
                items: {type: string, maxLength: 9}
                x-kubernetes-validations: [{rule: "self + ['a'] == ['b', 'a']"}]
              named:
                type: array
                maxItems: 5
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  properties: {name: {type: string}, size: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf}]}}
              long:
                type: array
                maxItems: 100
                items: {type: integer}
                x-kubernetes-validations: [{rule: "self.all(a, self.all(b, self.all(c, c >= 0)))"}]
---
apiVersion: v1
kind: List
items:
- {apiVersion: writes.example.com/v1, kind: Rule, metadata: {name: valid},
   spec: {id: a, even: 2, at: "2024-01-01T11:30:00Z", tags: [a, b], long: [1, 2]}}
- {apiVersion: writes.example.com/v1, kind: Rule, metadata: {name: failing},
   spec: {even: 1, divisor: 0, tags: [c]}}
- {apiVersion: writes.example.com/v1, kind: Rule, metadata: {name: not-run},
   spec: {even: 1, id: 1}}
- {apiVersion: writes.example.com/v1, kind: Rule, metadata: {name: too-costly},
   spec: {long: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
     0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}}
- {apiVersion: writes.example.com/v1, kind: Rule, metadata: {name: renamed},
   spec: {id: b}}
- {apiVersion: writes.example.com/v1, kind: Rule, metadata: {name: shrunk},
   spec: {named: [{name: b, size: 1}, {name: a, size: 1}]}}
- {apiVersion: writes.example.com/v1, kind: Rule, metadata: {name: forgiven},
   spec: {even: 1, id: a}}
- {apiVersion: writes.example.com/v1, kind: Rule, metadata: {name: error-stays},
   spec: {divisor: 0}}
