apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: runners.example.com
spec:
  group: example.com
  names:
    kind: Runner
    plural: runners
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
              ports:
                type: array
                items:
                  type: object
                  required: [containerPort]
                  properties:
                    containerPort: {type: integer, format: int32}
                    hostPort: {type: integer, format: int32}
                    name: {type: string}
                    protocol: {type: string, description: 'UDP, TCP or SCTP. Defaults to "TCP".'}
