# A rule that no release accepts is an error, and deleting it is lossy.
# crdfix --target 1.34
# crdfix --target 1.34 --allow looser,stricter,lossy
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
          name:
            type: string
            x-kubernetes-validations:
            - rule: self != ”
            - rule: self.typo == 1
          hosts:
            type: array
            items: {type: string}
            x-kubernetes-validations:
            - rule: self.all(a, self.all(b, a.contains(b)))
