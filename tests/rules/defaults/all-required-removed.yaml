# Fields that lose their defaults stop being required or counted.
# crdfix --target 1.15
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
          spec:
            type: object
            minProperties: 3
            required:
            - colour
            - size
            properties:
              colour:
                type: string
                default: red
              size:
                type: integer
                default: 1
