apiVersion: v1
data:
  PASSWORD: ZXhhbXBsZQ==
kind: Secret
metadata:
  labels:
    tier: green
  name: database-th6g7g8tkg
spec:
  values:
    tier: green
type: Opaque
