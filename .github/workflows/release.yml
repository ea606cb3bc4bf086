name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - {runner: ubuntu-24.04, target: x86_64-unknown-linux-musl}
          - {runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl}
          - {runner: macos-15-intel, target: x86_64-apple-darwin}
          - {runner: macos-15, target: aarch64-apple-darwin}
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install --yes musl-tools
          echo CC=musl-gcc >> "$GITHUB_ENV"
      # The action downloads the release that Cargo.toml names.
      - run: grep -x "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup update stable && rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - name: Try it, and pack it
        run: |
          mkdir -p bootgate/completions
          cp "target/$TARGET/release/bootgate" README.md LICENSE-* ci/comment.sh ci/install.sh bootgate/
          bootgate/bootgate check samples/healthy --baseline baselines/sample.yaml
          for shell in bash fish zsh; do
            bootgate/bootgate completions "$shell" > "bootgate/completions/bootgate.$shell"
          done
          tar -czf "bootgate-$TARGET.tar.gz" bootgate
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: bootgate-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum bootgate-*.tar.gz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes bootgate-*.tar.gz SHA256SUMS
