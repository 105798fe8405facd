apiVersion: example.com/v1
kind: Queue
metadata:
  name: mail
spec:
  partitions: 100
  retension: 1h
