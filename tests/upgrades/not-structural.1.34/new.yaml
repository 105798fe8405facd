# A server forgives the schema, since the installed one is not structural either.
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: stones.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Stone, plural: stones}
  version: v1
  validation:
    openAPIV3Schema:
      properties:
        spec:
          properties:
            size: {minimum: 1}
            shape:
              oneOf: [{type: boolean}, {type: object, not: {additionalProperties: {maxLength: 1}}}]
            color: {type: string}
