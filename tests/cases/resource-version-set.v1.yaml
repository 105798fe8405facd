# A `resourceVersion`, as in the output of `kubectl get`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: resourceversionsets.example.com
  resourceVersion: "4711"
spec:
  group: example.com
  names:
    kind: ResourceVersionSet
    plural: resourceversionsets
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
