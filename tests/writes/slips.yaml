# Slips in a schema that only older releases mind: keywords in the wrong letter case, and a factor that is cut to 0.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: slips.writes.example.com}
spec:
  group: writes.example.com
  names: {kind: Slip, plural: slips}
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
              name: {type: string, maxlength: 1}
              tags: {type: array, items: {type: string, maxlength: 1}}
              twice: {type: array, items: {type: string, maxlength: 1, MaxLength: 1}}
              sides:
                type: object
                additionalProperties: {type: object, Properties: {size: {type: integer, Default: 2}}}
              step: {type: number, anyOf: [{multipleOf: 0.5}, {minimum: 0}]}
---
apiVersion: v1
kind: List
items:
- {apiVersion: writes.example.com/v1, kind: Slip, metadata: {name: in-a-field},
   spec: {name: ab}}
- {apiVersion: writes.example.com/v1, kind: Slip, metadata: {name: in-items},
   spec: {tags: [ab]}}
- {apiVersion: writes.example.com/v1, kind: Slip, metadata: {name: two-spellings},
   spec: {twice: [ab]}}
- {apiVersion: writes.example.com/v1, kind: Slip, metadata: {name: in-a-map},
   spec: {sides: {left: {}}}}
- {apiVersion: writes.example.com/v1, kind: Slip, metadata: {name: whole-number},
   spec: {step: 2}}
- {apiVersion: writes.example.com/v1, kind: Slip, metadata: {name: fraction},
   spec: {step: 2.5}}
- {apiVersion: writes.example.com/v1, kind: Slip, metadata: {name: grown},
   spec: {tags: [a, bc]}}
