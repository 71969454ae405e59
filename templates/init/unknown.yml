# How proofgate starts the app and what it checks. Paths and commands are relative to this file.
# Fill in "app", then run "proofgate doctor".

version: 2

# app:
#   setup: make build                # runs once
#   start: ./server --port ${port}   # keeps running; ${port} is a free port
#   ready: /health                   # answers below 400 once the app is up
#   env:
#     DATABASE: ${scratch}/app.db    # ${scratch} is an empty folder for each start
#     SMTP_PORT: ${smtp.port}        # the built-in inbox
# database: sqlite:${scratch}/app.db

specs: qa/specs
