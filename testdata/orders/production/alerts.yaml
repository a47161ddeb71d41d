groups:
- name: orders
  rules:
  - alert: OrdersDown
    for: 1m
