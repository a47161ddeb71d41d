apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: root
  namespace: argocd
spec:
  project: default
  source: {repoURL: https://example.com/fleet.git, targetRevision: HEAD, path: argocd}
  destination: {server: https://kubernetes.default.svc, namespace: argocd}
