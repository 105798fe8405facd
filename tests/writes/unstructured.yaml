# A v1beta1 schema that is not structural, and so prunes nothing.
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: looses.writes.example.com}
spec:
  group: writes.example.com
  names: {kind: Loose, plural: looses}
  scope: Namespaced
  version: v1
  validation:
    openAPIV3Schema:
      properties:
        spec:
          required: [size]
          properties:
            size: {minimum: 1}
            name: {type: string, pattern: '^[a-z]+$'}
            list: {type: array, items: {type: integer}}
            tags: {type: array, items: {type: string, maxlength: 1}}
            step: {anyOf: [{multipleOf: 0.5}, {minimum: 0}]}
          allOf: [{properties: {inner: {type: boolean}}}]
---
apiVersion: v1
kind: List
items:
- {apiVersion: writes.example.com/v1, kind: Loose, metadata: {name: valid},
   spec: {size: any, undeclared: {kept: null}}}
- {apiVersion: writes.example.com/v1, kind: Loose, metadata: {name: not-an-object},
   spec: 3}
- {apiVersion: writes.example.com/v1, kind: Loose, metadata: {name: faults},
   spec: {name: A, list: [a]}}
- {apiVersion: writes.example.com/v1, kind: Loose, metadata: {name: null-name},
   spec: {size: 1, name: null}}
- {apiVersion: writes.example.com/v1, kind: Loose, metadata: {name: swagger},
   spec: {size: 1, more: {type: array}}}
- {apiVersion: writes.example.com/v1, kind: Loose, metadata: {name: left-alone},
   spec: {size: 0, name: b}}
- {apiVersion: writes.example.com/v1, kind: Loose, metadata: {name: huge-number},
   spec: {size: 1.0e+39}}
- {apiVersion: writes.example.com/v1, kind: Loose, metadata: {name: letter-case},
   spec: {size: 1, tags: [ab]}}
- {apiVersion: writes.example.com/v1, kind: Loose, metadata: {name: zero-factor},
   spec: {size: 1, step: 2}}
