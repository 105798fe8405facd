apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: posts.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Post, plural: posts}
  version: v1
  validation:
    openAPIV3Schema:
      type: object
      properties:
        spec:
          type: object
          properties:
            size: {type: integer}
