apiVersion: v1
data:
  SHARED: "1"
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: kustomize-v5.8.1
  name: b-74mc9757dm
---
apiVersion: v1
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: kustomize-v5.8.1
  name: a-6ct58987ht
