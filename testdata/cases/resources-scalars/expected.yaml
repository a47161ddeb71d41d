apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    blank: ""
    count: "1"
    nothing: "null"
  name: scalars
spec:
  date: "2001-01-01T00:00:00Z"
  folded: |
    one two
  numbers:
  - 8
  - 89
  - 31
  - 1000
  - 1000
  - 1.1
  - 1
  quoted: plain enough
  switch: "yes"
