{{- $name := .Release.Name }}
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ $name }}{{ if .Values.keep }}, annotations: {a: b}{{ end }}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sails.kites.k8s.io
  annotations:
    {{- if .Values.keep }}
    helm.sh/resource-policy: keep
    {{- end }}
spec:
  group: kites.k8s.io
  names:
    kind: Sail
    plural: sails
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          lines:
            description: "The lines of {{ $name }}."
            type: array
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [side]
            items:
              type: object
              properties:
                side:
                  type: string
                {{- if .Values.long }}
                length:
                  type: integer
                  default: 5
                {{- else if .Values.tails }}
                tail:
                  type: [string, "null"]
                {{- else }}
                knot:
                  description: Has no type.
                {{- end }}
