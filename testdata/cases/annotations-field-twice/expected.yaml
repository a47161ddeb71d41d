apiVersion: v1
kind: Service
metadata:
  annotations:
    port: "80"
    team: shop
    wave: "1"
  name: web
