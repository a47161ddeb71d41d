apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    patched: "1"
  name: app
spec:
  a/b: 1
  copy:
  - b
  - last: null
  items:
  - b
  - c
  missing: true
