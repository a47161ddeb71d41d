apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    note: "1"
  name: p-app-s
  namespace: shop
spec:
  alias: a-w-z
  image: app:2
  path: data/site/logs
  selector:
    tier: web
  size: 2
