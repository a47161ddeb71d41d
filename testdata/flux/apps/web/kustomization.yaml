resources:
- deployment.yaml
- ../../common/service.yaml
configMapGenerator:
- name: web
  literals:
  - URL=https://shop.${domain}
  - BANNER=${stage^} on ${domain##*.}
  - LOG_LEVEL=${log_level:=info}
