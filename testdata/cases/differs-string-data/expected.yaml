apiVersion: v1
data:
  GENERATED: bmV3
  WRITTEN: ZmFrZQ==
kind: Secret
metadata:
  name: app
type: Opaque
