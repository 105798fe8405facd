{{- if .Values.crds.install }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.example.com
  {{- if .Values.crds.keep }}
  annotations:
    helm.sh/resource-policy: keep
  {{- end }}
spec:
  group: example.com
  names:
    kind: Queue
    plural: queues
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
              consumers:
                description: Who reads from {{ .Release.Name }}.
                type: array
                x-kubernetes-list-type: set
                items:
                  type: string
{{- end }}
