apiVersion: v1
data:
  app.json: |-
    {
      "database": {
        "host": "db.example.com",
        "port": 5432
      },
      "title": "\u003cshop\u003e"
    }
  app.yaml: |-
    database:
      # Set for each site.
      host: db.example.com
      port: 5432
kind: ConfigMap
metadata:
  name: app-g6hh2g2f52
---
apiVersion: v1
data:
  HOST: db.example.com
kind: ConfigMap
metadata:
  name: site-mc8mhhm8b9
