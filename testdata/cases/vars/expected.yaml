apiVersion: v1
data:
  PORT: "80"
kind: ConfigMap
metadata:
  name: p-app-6bchc5dg87
---
apiVersion: v1
kind: Pod
metadata:
  name: p-app
spec:
  containers:
  - args:
    - --config=p-app-6bchc5dg87
    - "80"
    - $(UNKNOWN)
    - $(PORT)
    name: app
  hostname: $(CONFIG)
