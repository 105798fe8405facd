# A bare `y` in `required`, which YAML 1.1 reads as a boolean.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: requiredbarewords.example.com
spec:
  group: example.com
  names:
    kind: RequiredBareWord
    plural: requiredbarewords
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        required:
        - y
        properties:
          "y":
            type: string
          spec:
            type: object
            properties:
              field:
                type: string
