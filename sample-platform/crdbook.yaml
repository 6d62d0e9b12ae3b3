# A small platform: two operators from elsewhere, and an API of its own.
title: Platform APIs
description: Every API that our clusters serve, at the release that we run.

projects:
  certificates:
    description: Certificates from our own CA
    releases: {folders: "vendor/certificates/*"}
    pinned: v1.1.0
  queues:
    description: Topics on the shared brokers
    releases: {folders: "vendor/queues/*"}
    pinned: v0.4.0
  ours:
    title: Our platform
    description: What application teams deploy
    sources: apis
    site: {pages: docs}
