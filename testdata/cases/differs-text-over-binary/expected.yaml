apiVersion: v1
binaryData:
  was-text: Y2Fm6Qo=
data:
  was-binary: |
    café
kind: ConfigMap
metadata:
  name: app-84hgkkcmhm
