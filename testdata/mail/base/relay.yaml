# How the relay queues mail.
queue:
  workers: 2  # one for each core
  retry: [1m, 10m]
log:
  level: debug
  trace: true
