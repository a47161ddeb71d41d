apiVersion: example.com/v1
kind: Widget
metadata:
  name: scalars
  annotations: {count: "1", nothing: "null", blank: ""}
spec:
  # Numbers, as people spell them.
  numbers: [010, 089, 0x1F, 1_000, 1e3, 1.10, 1.0]
  switch: "yes"
  date: "2001-01-01T00:00:00Z"
  quoted: 'plain enough'
  folded: >
    one
    two
