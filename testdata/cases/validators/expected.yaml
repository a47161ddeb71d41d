apiVersion: v1
kind: ConfigMap
metadata:
  name: app-6ct58987ht
