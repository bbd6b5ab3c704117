name: build

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "17", cache: maven}
      - run: sudo apt-get update && sudo apt-get install -y genisoimage dosfstools mtools strace
      - run: make lint
      - run: make test
        env:
          TEST_CLUSTER: kind
      - run: sudo -E env "PATH=$PATH" make test-kubelet

  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    env:
      TEST_CLUSTER: processes
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "17", cache: maven}
      - run: sudo apt-get update && sudo apt-get install -y rpm
      # With no GRAALVM_HOME the build runs in Mandrel's container, whose glibc is RHEL 9's.
      - run: make dist IMAGE="ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/nameplate-controller"
      - run: make test-native
      - run: sudo -E env "PATH=$PATH" make lane TAG=dist
      - uses: actions/upload-artifact@v4
        with: {name: "${{ matrix.runner }}", path: target/dist, if-no-files-found: error}

  desktop:
    strategy:
      matrix:
        include:
          - {runner: macos-15, binary: nameplate}
          - {runner: windows-2025, binary: nameplate.exe}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: graalvm/setup-graalvm@v1
        with: {distribution: graalvm-community, java-version: "25", cache: maven}
      - run: scripts/build-native cli "target/native/${{ matrix.binary }}"
      - run: target/native/${{ matrix.binary }} --version
      - run: scripts/write-archive nameplate
      - uses: actions/upload-artifact@v4
        with: {name: "${{ matrix.runner }}", path: target/dist, if-no-files-found: error}

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, linux, desktop]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with: {path: built}
      - name: Gather the files
        run: |
          mkdir dist
          for folder in built/*; do cp "$folder"/* dist; done
          cd dist
          test -f "nameplate-${GITHUB_REF_NAME#v}.tgz" || { echo "The tag is not the version in pom.xml." >&2; exit 1; }
          rm SHA256SUMS
          sha256sum -- * >../SHA256SUMS
          mv ../SHA256SUMS .
      - name: Push the image
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/nameplate-controller:${GITHUB_REF_NAME#v}"
          podman login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          podman manifest create release
          for archive in dist/*.image.tar; do podman manifest add release "oci-archive:$archive"; done
          podman manifest push --all release "docker://$image"
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*
