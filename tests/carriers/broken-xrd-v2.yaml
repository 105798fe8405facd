apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: sails.example.com
spec:
  group: example.com
  names: {kind: Sail, plural: sails}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [lines]
            properties:
              lines:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [side]
                items:
                  type: object
                  properties:
                    side: {type: string}
---
apiVersion: example.com/v1
kind: Sail
metadata: {name: accepted}
spec: {lines: [{side: left}], crossplane: {compositionRef: {name: a}}}
---
apiVersion: example.com/v1
kind: Sail
metadata: {name: rejected}
spec: {lines: [{}]}
---
apiVersion: example.com/v1
kind: Sail
metadata: {name: trimmed}
spec: {lines: [], compositionRef: {name: a}}
