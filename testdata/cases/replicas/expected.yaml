apiVersion: apps/v1
kind: Deployment
metadata:
  name: p-app
spec:
  replicas: 0
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: p-app
spec:
  replicas: 0
