apiVersion: ""
copy:
  internal.config.kubernetes.io/allowKindChange: enabled
  internal.config.kubernetes.io/prefixes: p-
  internal.config.kubernetes.io/previousKinds: Widget,Widget
  internal.config.kubernetes.io/previousNames: replaced,p-replaced
  internal.config.kubernetes.io/previousNamespaces: default,default
  note: b
kind: Gadget
metadata:
  annotations:
    note: b
  name: p-replaced
---
copy:
  internal.config.kubernetes.io/prefixes: p-
  internal.config.kubernetes.io/previousKinds: Widget,Widget
  internal.config.kubernetes.io/previousNames: patched,p-patched
  internal.config.kubernetes.io/previousNamespaces: default,default
  note: a
kind: Widget
metadata:
  annotations:
    note: a
  name: p-patched
