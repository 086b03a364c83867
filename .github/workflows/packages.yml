name: Packages

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # scripts/test-packages mounts /proc in the minimal roots that it makes.
      options: --privileged
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: scripts/test-packages
      - run: scripts/test-libraries
      - run: scripts/test-javascript
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: |
            build-package/outflank*.deb
            build-package/outflank*.tar.gz
            build-bindings/outflank-*.whl
            build-javascript/outflank-*.tgz

  macos:
    runs-on: macos-26
    steps:
      - uses: actions/checkout@v4
      - name: Install the libraries
        run: |
          source scripts/setup.sh
          read -ra install <<<"$(name_packages)"
          "${install[@]}"
      - run: cmake --preset package -DOUTFLANK_TESTS=ON
      - run: cmake --build --preset package --target package outflank_tests
      # The end-to-end tests use GNU's tools and /proc.
      - run: ctest --test-dir build-package --output-on-failure --exclude-regex 'slow|^program/'
      - name: Try the archive
        run: |
          tar -xf build-package/outflank-*.tar.gz -C "$RUNNER_TEMP" --strip-components 1
          cd "$RUNNER_TEMP/bin"
          ./outflank bench
          ./outflank match --games 2 --depth 4 --json --player command=./outflank,protocol=gtp \
            --player command=./outflank,protocol=nboard | grep '"forfeits":\[0,0\]'
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build-package/outflank-*.tar.gz

  # The package for Windows is built on Debian and tested under Wine. The next job tries it on Windows itself.
  windows-build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: scripts/cross windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build-windows/outflank-*.zip

  windows:
    needs: windows-build
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - name: Try the archive
        run: |
          unzip -q outflank-*.zip
          cd outflank-*/bin
          nodes() { ./outflank bench | awk '$1 == "total" { print $2 }'; }
          fastest=$(nodes)
          [[ $fastest -gt 0 && $fastest == "$(OUTFLANK_KERNELS=portable nodes)" ]]
          ./outflank match --games 2 --depth 4 --json --player command=./outflank,protocol=gtp \
            --player command=./outflank,protocol=nboard | grep '"forfeits":\[0,0\]'
