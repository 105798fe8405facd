apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
spec:
  group: example.com
  version: v1
  names:
    kind: Backup
    plural: backups
  scope: Namespaced
  # The operator reports its progress here, so this has to stay.
  subresources:
    status: {}
  validation:
    openAPIV3Schema:
      type: object
      properties:
        spec:
          type: object
          required:
          - schedule
          properties:
            schedule:
              type: string # as in crontab
        status:
          type: object
          properties:
            phase:
              type: string
