apiVersion: example.com/v1
kind: Post
metadata: {name: a, namespace: default}
spec:
  size: 3
  note: undeclared but stored
  ports: [{port: 80}, {port: 443}]
