apiVersion: v1
kind: ConfigMap
metadata:
  labels:
    app: shop
  name: p-settings-6ct58987ht
  namespace: shop
---
apiVersion: example.com/v1
kind: Widget
metadata:
  labels:
    app: shop
  name: p-app
  namespace: shop
spec:
  alias: p-w
  image: app:2
  selector:
    app: shop
  settings: p-settings-6ct58987ht
  size: 3
  watch: shop
