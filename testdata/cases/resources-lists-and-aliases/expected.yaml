apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: listed
---
apiVersion: example.com/v1
kind: Widget
metadata:
  labels:
    tier: web
  name: aliased
spec:
  selector:
    size: small
    tier: web
