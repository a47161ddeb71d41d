apiVersion: v1
kind: Namespace
metadata:
  name: web
---
apiVersion: v1
kind: Service
metadata:
  name: a
  namespace: web-x
---
apiVersion: v1
kind: Service
metadata:
  name: a
  namespace: web
---
apiVersion: example.com/v1
kind: Widget
metadata:
  name: a
---
apiVersion: v1
kind: Pod
metadata:
  name: a
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: a
