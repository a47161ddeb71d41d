groups:
- name: orders
  rules:
  - alert: OrdersDown
    expr: up{job="orders"} == 0
    for: 15m
  - alert: OrdersSlow
    expr: orders_latency_seconds > 2
    for: 30m
