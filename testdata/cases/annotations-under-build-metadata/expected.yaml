apiVersion: v1
kind: Service
metadata:
  annotations:
    "on": "False"
    ratio: ".5"
  labels:
    app.kubernetes.io/managed-by: kustomize-v5.8.1
  name: app
  namespace: shop
spec: {}
