{
  "resources": ["../base", "service.yaml"],
  "commonLabels": {},
  "images": [
    {
      "name": "web",
      "newTag": "v0"
    }
  ],
  "configMapGenerator": [{"name": "settings", "literals": ["A=1"]}],
  "patches": [{"path": "patch.yaml"}]
}
