apiVersion: v1
data:
  "010": e
  "2024-01-31": d
  "9000": a
  "null": c
  "true": b
kind: ConfigMap
metadata:
  name: generated-b556hkk48t
---
apiVersion: v1
data:
  "9000": shop/app:8080
kind: ConfigMap
metadata:
  name: written
