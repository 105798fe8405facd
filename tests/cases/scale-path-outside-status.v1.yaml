# statusReplicasPath is not under .status.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: scalepathoutsidestatuses.example.com
spec:
  group: example.com
  names:
    kind: ScalePathOutsideStatus
    plural: scalepathoutsidestatuses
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
              field:
                type: string
    subresources:
      scale:
        specReplicasPath: .spec.replicas
        statusReplicasPath: .replicas
