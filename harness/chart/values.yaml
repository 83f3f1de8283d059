motd: ""
image: registry.corp.internal/web
server: {}
job: false
