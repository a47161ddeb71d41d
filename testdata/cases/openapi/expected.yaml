apiVersion: example.com/v1
kind: Widget
metadata:
  name: app
parts:
- id: b
  size: 3
- id: a
  size: 1
