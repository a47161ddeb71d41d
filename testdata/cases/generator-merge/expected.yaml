apiVersion: v1
data:
  EMPTY: ""
  IMAP_PORT: "993"
  KEPT: "1.10"
kind: ConfigMap
metadata:
  name: base-generated-42dtm7k6bt
---
apiVersion: v1
data:
  DB_PORT: "3306"
  added: "true"
  mode: "010"
  nothing: ""
  url: ${URL}
kind: ConfigMap
metadata:
  labels:
    tier: web
  name: base-written
