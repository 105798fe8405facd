apiVersion: example.com/v1
kind: Marquee
metadata:
  name: words
spec: {sign: {words: [open]}}
---
apiVersion: example.com/v1
kind: Marquee
metadata:
  name: blank
spec: {sign: {}}
