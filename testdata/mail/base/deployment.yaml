apiVersion: apps/v1
kind: Deployment
metadata:
  name: relay
spec:
  selector:
    matchLabels: {app: relay}
  template:
    metadata:
      labels: {app: relay}
    spec:
      containers:
      - name: relay
        image: example.com/relay:1.4.2
        envFrom:
        - configMapRef: {name: relay}
        volumeMounts:
        - {name: files, mountPath: /etc/relay}
      volumes:
      - name: files
        configMap: {name: relay-files}
