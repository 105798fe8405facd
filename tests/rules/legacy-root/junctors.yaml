# A root junctor is merged, moved into its property, kept as CEL, or given up.
# crdfix --target 1.34
# crdfix --target 1.21
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: string}
          status: {type: string}
        allOf:
        - required: [spec]
        not:
          required: [spec]
          properties:
            spec: {enum: [none]}
        oneOf:
        - required: [spec]
        - required: [status]
