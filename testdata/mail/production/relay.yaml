queue:
  workers: 8
log:
  trace: null
