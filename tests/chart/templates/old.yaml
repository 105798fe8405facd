{{- /* Goes up to v1, with a webhook and conditional fields. */ -}}
{{- if .Values.install -}}
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kites.{{ .Values.group }}
  labels:
{{ include "labels" . | indent 4 }}
  {{- with .Values.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  group: {{ .Values.group }}
  names:
    kind: Kite
    plural: kites
  scope: Namespaced
  preserveUnknownFields: false
  conversion:
    strategy: Webhook
    webhookClientConfig:
      {{- if .Values.webhook }}
      service:
        name: '{{ .Release.Name }}-webhook'
        namespace: {{ .Release.Namespace | quote }}
      {{- else }}
      url: https://{{ .Values.group }}/convert
      {{- end }}
  validation:
    openAPIV3Schema:
      type: object
      description: |
        A kite of {{ .Chart.Name }}.
        Write {{`{{ name }}`}} for its name.
      properties:
        spec:
          type: object
          properties:
            length: # in centimetres
              type: integer
              maximum: {{ .Values.longest }}
            {{- if .Values.tails }}
            tails:
              type: array
              uniqueItems: true
              items:
                type: string
            {{- end }}
  versions:
  - name: v1
    served: true
    storage: true
{{- end }}
