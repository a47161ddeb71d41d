apiVersion: v1
data:
  NEW: "1"
kind: ConfigMap
metadata:
  labels:
    tier: web
  name: app-mtd98m72k6
  namespace: shop
