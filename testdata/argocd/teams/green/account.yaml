apiVersion: v1
kind: ServiceAccount
metadata:
  name: green
automountServiceAccountToken: no
