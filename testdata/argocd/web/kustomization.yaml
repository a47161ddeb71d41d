resources:
- deployment.yaml
configMapGenerator:
- name: web
  literals:
  - LOG_LEVEL=info
images:
- {name: example.com/web, newTag: "2.0"}
