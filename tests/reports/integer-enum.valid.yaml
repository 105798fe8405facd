apiVersion: example.com/v1
kind: Winch
metadata: {name: whole}
spec: {lines: 0, ratio: 1, speed: 3}
---
apiVersion: example.com/v1
kind: Winch
metadata: {name: others}
spec: {lines: 4, ratio: 1.5, speed: fast}
