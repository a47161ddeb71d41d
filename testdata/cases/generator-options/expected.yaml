apiVersion: v1
data:
  A: "1"
immutable: true
kind: ConfigMap
metadata:
  annotations:
    note: generated
  labels:
    owner: app
    tier: web
  name: app
  namespace: shop
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    note: generated
  labels:
    owner: all
    tier: web
  name: empty
