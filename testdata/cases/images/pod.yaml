apiVersion: v1
kind: Pod
metadata: {name: app}
spec:
  initContainers: [{name: tool, image: "localhost:5000/tool"}]
  containers:
  - {name: app, image: "app:1@sha256:123"}
  - {name: db, image: "db@sha256:123"}
  - {name: cache, image: "cache:7"}
  - {name: proxy, image: "proxy:2"}
  - {name: other, image: "app-other:1"}
