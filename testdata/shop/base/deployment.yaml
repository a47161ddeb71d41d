apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: 1
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
      - name: shop
        image: example.com/shop:1.4.0
        args: ["--config", "/etc/shop/shop.toml"]
        ports:
        - name: http
          containerPort: 8080
        # These names get their hash suffix, so a changed value rolls the pods.
        envFrom:
        - configMapRef:
            name: shop-env
        env:
        - name: DATABASE_PASSWORD
          valueFrom:
            secretKeyRef:
              name: shop-database
              key: DATABASE_PASSWORD
        volumeMounts:
        - name: config
          mountPath: /etc/shop
      volumes:
      - name: config
        configMap:
          name: shop-config
