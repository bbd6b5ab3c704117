apiVersion: v2
name: nameplate
description: Keeps Nodes, Machines and the cloud in agreement about each node's identity
type: application
version: 0.1.0
appVersion: 0.1.0
