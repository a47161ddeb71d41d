apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    team: one
    wave: "1"
  annotations:
    team: two
    wave: "2"
    port: "80"
