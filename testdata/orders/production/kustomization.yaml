resources: [../staging]
configMapGenerator:
- name: orders
  behavior: merge
  files: [application.properties, cache.toml, alerts.yaml, proxy.conf]
  mergeValues:
  - application.properties
  - cache.toml
  - {key: alerts.yaml, listKeys: [name, alert]}
  append: [proxy.conf]
