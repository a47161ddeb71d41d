resources:
- deployment.yaml

configMapGenerator:
- name: orders
  files: [application.properties, cache.toml, alerts.yaml, proxy.conf]
  options: {disableNameSuffixHash: true, rollout: true}
