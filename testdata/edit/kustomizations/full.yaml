---
# Every field that an edit can touch, indented by four.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
    - ../base  # shared
    # - ../other
    - "service.yaml"

namePrefix: 'dev-'
namespace: dev
commonLabels:
    team: shop
labels:
    - pairs:
          tier: web
commonAnnotations:
    note: >
        Folded over
        two lines.
images:
    - name: web
      newName: cache
      tagSuffix: -debug
    - name: cache
      newTag: "6"
    - name: cache
      digest: sha256:cd
replicas:
    - {name: web, count: 2}
generatorOptions:
    labels: {generated: "yes"}
configMapGenerator:
    - name: settings
      options:
          annotations: {kept: here}
      literals:
          - A=1
          - B=2
secretGenerator:
    - name: token
      literals: [T=1]
patches:
    - path: patch.yaml
      target:
          kind: Deployment
transformers:
    - transformer.yaml
buildMetadata: [originAnnotations]
