apiVersion: v1
kind: Pod
metadata:
  name: app
  finalizers: [a, b]
spec:
  containers:
  - name: app # the only one
    args: [--old]
    env:
    - {name: A, value: "1"}
    - {name: B, value: "2"}
    - {name: C, value: "3"}
    ports:
    - {containerPort: 53, protocol: TCP}
    - {containerPort: 53, protocol: UDP}
