apiVersion: v1
kind: ConfigMap
metadata:
  name: relay
data:
  HOST: mail.${domain}
  start.sh: |
    exec relay --spool "$${SPOOL:-/var/spool}"
