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
---
copy:
  internal.config.kubernetes.io/prefixes: p-
  internal.config.kubernetes.io/previousKinds: Widget
  internal.config.kubernetes.io/previousNames: replaced
  internal.config.kubernetes.io/previousNamespaces: default
  note: b
kind: Widget
metadata:
  annotations:
    note: b
  name: p-replaced
