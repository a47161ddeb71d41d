apiVersion: v1
data:
  COPY: db.db
  HOST: db.db
kind: ConfigMap
metadata:
  name: app-4htf9459gk
