apiVersion: v2
name: qorgan
description: The backend of a two-player Kazakh word game, for an external Postgres and NATS cluster
type: application
version: 0.1.0
appVersion: 0.1.0
