# An empty list of rules gives `metadata` no stand-in.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: kites, kind: Kite}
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
            additionalProperties:
              type: object
              x-kubernetes-embedded-resource: true
              properties:
                metadata:
                  type: object
                  properties:
                    name: {type: string}
                    labels:
                      type: object
                      properties:
                        tier: {type: string}
                  x-kubernetes-validations:
                  - {rule: 'bool((oldSelf.?labels.value().tier != oldSelf.name))'}
              x-kubernetes-validations: []
---
# An int-or-string gets no mark, so a default above it is pruned there.
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: sails.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: sails, kind: Sail}
  version: v1
  validation:
    openAPIV3Schema:
      properties:
        spec: {x-kubernetes-int-or-string: true}
      default:
        spec:
          metadata: {}
        apiVersion: v1
        kind: Pod
---
# A copied boolean is quoted in the first run.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: masts.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: masts, kind: Mast}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            enum: [false]
          status: {type: string, $ref: '#/properties/spec'}
---
# An int-or-string does not become an object for the sake of a list-map.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ropes.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: ropes, kind: Rope}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: array
            items:
              properties:
                a: {}
              x-kubernetes-int-or-string: true
              default: 1
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [a]
