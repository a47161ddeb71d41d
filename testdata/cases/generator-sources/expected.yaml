apiVersion: v1
binaryData:
  logo.bin: iVBORw0KGgr//g==
data:
  BARE: ""
  EMPTY: ""
  EQUATION: a=b
  GREETING: hello world
  INDENTED: '1 # not a comment'
  OLD: field
  QUOTED: '"kept"'
  app.json: |
    {"limit": 010, "html": "<b>&</b>"}
  settings.ini: |
    [main]
    debug = no
kind: ConfigMap
metadata:
  name: app-5kd7bghf5h
