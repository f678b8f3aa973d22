apiVersion: v2
name: linkshard
description: A self-hosted URL shortener for teams that send links by the million
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
