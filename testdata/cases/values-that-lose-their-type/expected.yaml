apiVersion: v1
kind: Pod
metadata:
  finalizers:
  - "true"
  - true
  name: app
spec:
  hostname: p-null
