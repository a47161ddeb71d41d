apiVersion: v1
kind: ConfigMap
metadata:
  name: a-6ct58987ht
---
apiVersion: v1
kind: Namespace
metadata:
  name: web
