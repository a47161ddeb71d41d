apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: monitoring
spec:
  project: default
  source: {repoURL: https://charts.example.com, chart: monitoring, targetRevision: 1.2.0}
  destination: {server: https://kubernetes.default.svc, namespace: monitoring}
