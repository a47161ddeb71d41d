components: [first, second]
