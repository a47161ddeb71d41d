apiVersion: v1
kind: Pod
metadata: {name: app}
spec:
  imagePullSecrets: [{name: app}, {name: external}]
  volumes:
  - {name: all, projected: {sources: [{configMap: {name: app}}, {secret: {name: app}}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: app}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: guard}
webhooks: [{name: guard.example.com, clientConfig: {service: {name: app}}}]
