apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: web
spec:
  interval: 10m
  path: ./apps/web
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn:
  - name: mail
  targetNamespace: shop
  namePrefix: shop-
  components:
  - ../../components/cache
  - ../../components/later
  ignoreMissingComponents: true
  images:
  - {name: example.com/web, newTag: "2.1"}
  commonMetadata:
    labels: {team: shop}
