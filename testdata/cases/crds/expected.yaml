apiVersion: v1
data:
  A: ZmFrZQ==
kind: Secret
metadata:
  name: token-g6879479d2
type: Opaque
---
apiVersion: example.com/v1
kind: Widget
metadata:
  name: app
spec:
  secretRef:
    name: token-g6879479d2
