apiVersion: v1
kind: Pod
metadata:
  labels:
    app: a
  name: a
spec:
  containers:
  - image: renamed:2
    name: main
---
apiVersion: v1
kind: Pod
metadata:
  labels:
    app: b
  name: b
spec:
  containers:
  - image: patched:3
    name: main
---
apiVersion: v1
kind: Pod
metadata:
  labels:
    app: c
  name: c
spec:
  containers:
  - image: renamed:2
    name: main
