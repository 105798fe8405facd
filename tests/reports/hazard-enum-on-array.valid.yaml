apiVersion: example.com/v1
kind: Bouquet
metadata:
  name: two
spec: {flowers: [rose, tulip]}
