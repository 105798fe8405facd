apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: signingkeys.example.com
spec:
  group: example.com
  names: {kind: SigningKey, plural: signingkeys}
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
              properties:
                bits:
                  type: integer
                  minimum: 2048
                  maximum: 8192
