# Defaults that can be made to pass their own schema.
# crdfix --target 1.34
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
    schema:
      openAPIV3Schema:
        type: object
        properties:
          replicas:
            type: integer
            default: "3"
          release:
            type: string
            default: 1.10
          limits:
            type: object
            default: {extra: 1}
            required: [cpu]
            properties:
              cpu: {type: integer, default: 1}
