apiVersion: v1
kind: ConfigMap
metadata:
  name: p-bare-6ct58987ht
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: p-yml-6ct58987ht
