apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  containers:
  - image: example.com/app:1@sha256:123
    name: app
  - image: db:16
    name: db
  - image: cache@sha256:abc
    name: cache
  - image: proxy:2-slim-slim
    name: proxy
  - image: app-other:1
    name: other
  initContainers:
  - image: localhost:5000/tool:old-field
    name: tool
