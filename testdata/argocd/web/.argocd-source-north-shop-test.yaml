kustomize:
  images: ["example.com/web:3.0-rc1"]
