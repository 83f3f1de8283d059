apiVersion: v2
name: web
description: A chart for tests and walks. It takes its scheduling under `server`, and its Job takes none.
version: 1.0.0
