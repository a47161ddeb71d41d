apiVersion: v1
kind: ConfigMap
metadata:
  name: base-generated-42dtm7k6bt
data:
  IMAP_PORT: "993"
  KEPT: "1.10"
  EMPTY: ""
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: base-written
  labels:
    tier: web
data:
  # The database's own default.
  DB_PORT: '3306'
  url: "${URL}"
  mode: "010"
  nothing: ""
  added: "true"
