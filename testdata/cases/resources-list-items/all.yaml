apiVersion: v1
kind: List
items:
- kind: Widget
  metadata: {name: app}
  spec: {blank: }
  folded: >
    one
      indented
    two

---
apiVersion: v1
kind: List
