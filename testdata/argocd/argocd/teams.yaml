apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: teams
spec:
  generators:
  - merge:
      mergeKeys: [path.basename]
      generators:
      - git:
          repoURL: https://example.com/fleet.git
          revision: HEAD
          directories: [{path: teams/*}, {path: teams/retired, exclude: true}]
          values: {namespace: "team-{{path[1]}}"}
      - list:
          elements: [{path.basename: blue, values: {namespace: shared}}]
  template:
    metadata:
      name: team-{{path.basenameNormalized}}
    spec:
      project: default
      source: {repoURL: https://example.com/fleet.git, targetRevision: HEAD, path: "{{path}}"}
      destination: {server: https://kubernetes.default.svc, namespace: "{{ values.namespace }}"}
