kind: Widget
metadata: {name: app}
spec:
  port: 80
  text: "80"
  links: [{name: home, url: sites/NAME/index}, {name: help, url: sites/NAME/help}]
---
{kind: Widget, metadata: {name: other}}
