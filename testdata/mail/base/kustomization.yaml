# A mail relay, to show what cmgen adds to generators. kustomize refuses this file.
resources:
- deployment.yaml

configMapGenerator:
- name: relay
  dotenvs: [defaults.env]
- name: relay-files
  files:
  - relay.yaml
  - conf.d/            # each file in the folder
  - dashboards/*.json  # each match
  templates: [nginx.conf.j2]
  templateValues:
    port: 8080
    protocol: "1.10"
    upstreams: [relay-0]
