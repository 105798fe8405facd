apiVersion: example.com/v1
kind: Cache
metadata:
  name: pages
spec:
  replicas: 1
  megabytes: 64
