apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  containers:
  - name: app
  nodeSelector:
    zone: b
  volumes:
  - name: new
