database:
    # Set for each site.
    host: localhost
    port: 5432
