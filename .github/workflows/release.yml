name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # One runner an architecture: npm installs only that machine's pty, and each package is started where it was built.
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - name: The tag names the version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - run: npm ci

      # An empty CSC_LINK is an error, so only the secrets that exist are passed on.
      - name: Package
        run: |
          for name in CSC_LINK CSC_KEY_PASSWORD APPLE_ID APPLE_APP_SPECIFIC_PASSWORD APPLE_TEAM_ID; do
            if [ -z "${!name}" ]; then unset "$name"; fi
          done
          npm run dist
        env:
          SKILLBAR_UPDATE_URL: ${{ github.server_url }}/${{ github.repository }}/releases/latest/download
          CSC_LINK: ${{ secrets[format('{0}_CSC_LINK', runner.os)] }}
          CSC_KEY_PASSWORD: ${{ secrets[format('{0}_CSC_KEY_PASSWORD', runner.os)] }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}

      - name: Build the deb, and try it and the AppImage
        if: runner.os == 'Linux'
        run: |
          node scripts/deb.mjs
          sudo apt-get update -q
          sudo apt-get install -y -q ./dist/*.deb
          xvfb-run -a node scripts/try-package.mjs /usr/bin/skillbar-app
          ./dist/*.AppImage --appimage-extract >/dev/null
          xvfb-run -a node scripts/try-package.mjs squashfs-root/skillbar-app
      - name: Try the dmg
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/dmg"
          ditto "$RUNNER_TEMP/dmg/Skillbar.app" "$RUNNER_TEMP/Skillbar.app"
          node scripts/try-package.mjs "$RUNNER_TEMP/Skillbar.app/Contents/MacOS/Skillbar"
      - name: Try the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/*.exe).FullName -ArgumentList /S -Wait
          node scripts/try-package.mjs "$env:LOCALAPPDATA/Programs/skillbar/Skillbar.exe"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/skillbar-*
            dist/latest-*.yml

  draft:
    needs: package
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release, with checksums
        run: |
          sha256sum skillbar-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
