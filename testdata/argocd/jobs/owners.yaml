owner: the shop team
