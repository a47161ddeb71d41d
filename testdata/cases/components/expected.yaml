apiVersion: v1
data:
  CACHE: "on"
kind: ConfigMap
metadata:
  name: app-cached-64k4959dfb
---
apiVersion: v1
data:
  SIZE: "64"
kind: ConfigMap
metadata:
  name: cache-cached-mmk6fm65c4
