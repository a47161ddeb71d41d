apiVersion: v1
kind: Pod
metadata:
  finalizers:
  - z
  - a
  - b
  name: app
spec:
  containers:
  - args:
    - --new
    env:
    - name: C
      value: "30"
    - name: Z
      value: new
    - name: A
      value: "1"
    - name: B
      value: "2"
    name: app
    ports:
    - containerPort: 80
      protocol: TCP
    - containerPort: 53
      protocol: TCP
    - containerPort: 53
      name: dns
      protocol: UDP
