apiVersion: example.com/v1
kind: Hive
metadata:
  name: labelled
spec: {template: {metadata: {labels: {role: worker}}, spec: {hostname: a}}}
