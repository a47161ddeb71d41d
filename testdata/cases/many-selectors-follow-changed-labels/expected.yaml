all: 1
apiVersion: v1
kind: Pod
metadata:
  annotations:
    seen: "1"
  labels:
    app: c
    tier: web
  name: a
spec:
  containers:
  - image: i
    name: main
---
all: 1
apiVersion: v1
kind: Pod
metadata:
  annotations:
    seen: "1"
  labels:
    app: b
  name: b
spec:
  containers:
  - image: i
    name: main
withoutTier: 1
