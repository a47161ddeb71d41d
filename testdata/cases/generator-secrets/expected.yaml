apiVersion: v1
data: {}
kind: Secret
metadata:
  name: empty-46f8b28mk5
type: Opaque
---
apiVersion: v1
data:
  tls.crt: |
    bm90IGEgcmVhbCBjZXJ0aWZpY2F0ZSwgYnV0IGxvbmcgZW5vdWdoIGZvciBpdHMgYmFzZT
    Y0IHRvIGJlIGN1dCBpbnRvIGxpbmVz
  tls.key: bm90LWEtcmVhbC1rZXk=
kind: Secret
metadata:
  name: tls-g45587k7b5
type: kubernetes.io/tls
