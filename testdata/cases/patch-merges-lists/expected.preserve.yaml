apiVersion: v1
kind: Pod
metadata:
  name: app
  finalizers: [z, a, b]
spec:
  containers:
  - name: app # the only one
    args: [--new]
    env:
    - {name: C, value: "30"}
    # Only this site has it.
    - {name: Z, value: 'new'}
    - {name: A, value: "1"}
    - {name: B, value: "2"}
    ports:
    - {containerPort: 80, protocol: TCP}
    - {containerPort: 53, protocol: TCP}
    - {containerPort: 53, protocol: UDP, name: dns}
