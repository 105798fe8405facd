apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: relays.example.com
spec:
  group: example.com
  names: {kind: Relay, plural: relays}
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
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port, protocol]
                  items:
                    type: object
                    # From Kubernetes 1.18, each key must be required or have a default.
                    required: [port]
                    properties:
                      port: {type: integer}
                      protocol: {type: string} # TCP or UDP
