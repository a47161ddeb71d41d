apiVersion: v1
kind: Pod
metadata: {name: app}
spec:
  hostname: $(CONFIG)
  containers:
  - name: app
    args: [--config=$(CONFIG), $(PORT), $(UNKNOWN), $$(PORT)]
