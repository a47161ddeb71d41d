apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: web
spec:
  project: default
  sources:
  - repoURL: https://example.com/fleet.git
    path: web
    kustomize:
      namePrefix: shop-
      images: ["example.com/web:2.1"]
      replicas: [{name: web, count: 3}]
      commonLabels: {app.kubernetes.io/instance: $ARGOCD_APP_NAME}
      commonAnnotations: {team: shop}
      components: [../components/debug]
      patches:
      - target: {kind: Deployment}
        patch: "- {op: add, path: /spec/minReadySeconds, value: 5}"
  - repoURL: https://example.com/fleet.git
    path: jobs
    directory: {recurse: true, exclude: "{drafts/*,*.json}"}
  destination: {server: https://kubernetes.default.svc, namespace: shop}
