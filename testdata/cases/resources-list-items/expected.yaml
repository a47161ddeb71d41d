apiVersion: v1
kind: List
metadata: {}
---
folded: |
  one
    indented
  two
kind: Widget
metadata:
  name: app
spec:
  blank: null
