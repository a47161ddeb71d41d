apiVersion: v1
kind: Pod
metadata:
  name: app
  finalizers: [z]
spec:
  containers:
  - name: app
    args: [--new]
    env:
    - {name: C, value: 30}
    # Only this site has it.
    - {name: Z, value: 'new'}
    ports:
    - {containerPort: 53, protocol: UDP, name: dns}
    - {containerPort: 80, protocol: TCP}
