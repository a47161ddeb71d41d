apiVersion: v1
kind: ConfigMap
metadata: {name: written}
data:
  9000: shop/app:8080
