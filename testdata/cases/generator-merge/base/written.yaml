apiVersion: v1
kind: ConfigMap
metadata:
  name: written
  labels: {tier: web}
data:
  # The database's own default.
  DB_PORT: '3306'
  url: "${URL}"
  mode: 010
  nothing: null
