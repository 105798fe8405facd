# Without a webhook, a resource of v2 is stored through the schema of v1.
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: reels.example.com
spec:
  group: example.com
  names: {kind: Reel, plural: reels}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          metadata: {type: object}
          spec:
            type: object
            properties:
              line: {type: string}
              handle: {type: string}
              brake: {x-kubernetes-int-or-string: true}
              note: {type: string}
              clip: {type: object, additionalProperties: false}
              knots: {type: array, items: {type: integer}}
              tags: {type: object, additionalProperties: {type: string}}
  - name: v2
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              line: {type: object, required: [metres]}
              note: {type: string, nullable: true}
              clip: {type: object}
