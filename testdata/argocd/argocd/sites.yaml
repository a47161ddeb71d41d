apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: sites
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
  - matrix:
      generators:
      - git:
          repoURL: https://example.com/fleet.git
          revision: HEAD
          files: [{path: sites/*.json}]
      - list:
          elementsYaml: "{{ .stages | toJson }}"
    selector:
      matchExpressions: [{key: stage, operator: NotIn, values: [paused]}]
  template:
    metadata:
      name: "{{ .site | normalize }}-{{ .stage }}"
      labels:
        region: '{{ dig "labels" "region" "none" . | lower }}'
    spec:
      project: default
      source: {repoURL: https://example.com/fleet.git, targetRevision: HEAD, path: web}
      destination:
        server: https://kubernetes.default.svc
        namespace: '{{ printf "%s-%s" (trimSuffix ".json" .path.filename) .stage }}'
  templatePatch: |
    {{- if eq .stage "live" }}
    spec:
      source:
        kustomize:
          commonAnnotations:
          {{- range $name, $value := .labels }}
            {{ $name }}: {{ $value | quote }}
          {{- end }}
    {{- else }}
    metadata: {annotations: {stage: {{ .stage }}}}
    {{- end }}
