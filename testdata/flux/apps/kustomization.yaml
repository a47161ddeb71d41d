namespace: flux-system
resources:
- mail.yaml
- web.yaml
