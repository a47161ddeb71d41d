apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels:
    app: web
spec:
  template:
    spec:
      containers:
      - name: web
        image: web:1.0
        envFrom:
        - configMapRef:
            name: shared
        - configMapRef:
            name: settings
      - name: cache
        image: cache
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: cache
