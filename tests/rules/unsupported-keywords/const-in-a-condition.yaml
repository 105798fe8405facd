# crdfix --target 1.34
# crdfix --target 1.34 --allow stricter
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ws.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: W, plural: ws}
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
              t: {type: string}
              b: {type: string}
            if:
              properties:
                t: {const: s3}
              required: [t]
            then:
              required: [b]
