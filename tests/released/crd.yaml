# Each key of the configurations beside this file changes what becomes of this CRD.
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites, shortNames: [KT]}
  scope: Namespaced
  version: v1
  validation:
    openAPIV3Schema:
      type: object
      properties:
        tail:
          $ref: '#/definitions/Tail'
        size:
          description: The span of the sail. It is measured in centimetres, from tip to tip.
          type: integer
          maximum: 120
          default: 999
        ports:
          type: array
          uniqueItems: true
          x-kubernetes-list-type: map
          x-kubernetes-list-map-keys: [protocol]
          items:
            type: object
            properties:
              protocol: {type: string}
