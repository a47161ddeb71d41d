apiVersion: v1
data:
  HOST: shop.example.com
  PORT: "8443"
kind: ConfigMap
metadata:
  name: site-8k796chbd2
---
kind: Widget
metadata:
  annotations:
    example.com/port: "8443"
  name: app
spec:
  created: 8443
  links:
  - name: fixed
    url: sites/shop/index
  - name: fixed
    url: sites/NAME/help
  port: 8443
  text: "8443"
---
kind: Widget
metadata:
  name: other
