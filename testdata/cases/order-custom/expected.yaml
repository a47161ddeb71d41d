apiVersion: v1
data: {}
kind: Secret
metadata:
  name: a-46f8b28mk5
type: Opaque
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: a-6ct58987ht
---
apiVersion: v1
kind: Namespace
metadata:
  name: web
