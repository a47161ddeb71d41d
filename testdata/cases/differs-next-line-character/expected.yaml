apiVersion: v1
data:
  NOTE: "one\Ntwo"
kind: ConfigMap
metadata:
  name: app-ch7fch9f8h
