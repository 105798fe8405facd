# Going up, every object is marked to keep unknown fields.
# crdfix --target 1.22
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  version: v1
  validation:
    openAPIV3Schema:
      type: object
      properties:
        spec:
          type: object
          properties:
            open:
              additionalProperties: true
            map:
              type: object
              additionalProperties:
                type: object
