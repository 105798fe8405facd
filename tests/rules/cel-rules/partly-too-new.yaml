# The part that the target can run is kept.
# crdfix --target 1.25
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
            properties:
              host:
                type: string
                maxLength: 45
                x-kubernetes-validations:
                - rule: self.size() > 2 && semver(self).major() > 0
