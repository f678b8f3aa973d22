name: Test

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: '17 3 * * 1'

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      # The upgrade test builds the last release from its commit.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      # Ubuntu 24.04 denies Chromium the user namespaces that its sandbox needs.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      # The runner has a Docker engine, so the shared servers come through Testcontainers.
      - run: bin/test ${{ github.event_name == 'schedule' && '--soak' || '' }}
      - run: bin/test --deploy
      - run: bin/test --drills
        if: github.event_name == 'schedule'
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: logs
          path: |
            link-*/target/*-reports
            link-local/target/stacks/*/logs

  images:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: docker compose build
      - name: Start the stack, shorten a URL and follow the link
        run: |
          docker compose up --detach --wait redirect
          key=$(docker compose exec -T create cat /secrets/create/link.admin.api-key)
          link=$(curl --fail --silent -H "X-Api-Key: $key" --data url=https://example.com/ localhost:8081/create)
          test "$(curl --silent --output /dev/null --write-out '%{redirect_url}' "$link")" = https://example.com/
      - if: failure()
        run: docker compose logs
