apiVersion: example.com/v1
kind: Winch
metadata: {name: between}
spec: {lines: 3}
---
apiVersion: example.com/v1
kind: Winch
metadata: {name: ratio}
spec: {ratio: 2}
---
apiVersion: example.com/v1
kind: Winch
metadata: {name: speed}
spec: {speed: 4}
---
apiVersion: example.com/v1
kind: Winch
metadata: {name: word}
spec: {speed: slow}
