# Signing comes from the environment; see docs/packaging.md.
appId: app.skillbar
productName: Skillbar
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: dist
  buildResources: resources/packaging
icon: resources/icons/icon.png

files:
  - out
  - resources
  - skills
  - '!resources/packaging'
  - '!node_modules'
# Other programs open these: the CLI under Node mode, and agents.
asarUnpack:
  - out/cli/**
  - resources/**
  - skills/**
# node-pty rewrites `app.asar` in its own path to find its macOS helper, so it lies where no path has that in it.
# Both the app and the CLI find it there, by looking upwards.
extraResources:
  - { from: node_modules/@lydell, to: node_modules/@lydell }
# The pty is prebuilt on Node-API, so it fits every Electron as it is.
npmRebuild: false

electronFuses:
  # This is what lets the app serve as the CLI. docs/security.md gives its price.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

mac:
  # Updates come as the zip.
  target: [dmg, zip]
  minimumSystemVersion: '13.0'
  category: public.app-category.developer-tools
  hardenedRuntime: true
  entitlements: resources/packaging/entitlements.mac.plist
  entitlementsInherit: resources/packaging/entitlements.mac.plist
  extendInfo:
    LSUIElement: true

win:
  target: nsis
nsis:
  oneClick: true
  perMachine: false

# scripts/deb.mjs makes the deb.
linux:
  target: AppImage
  # `skillbar` is the CLI's name.
  executableName: skillbar-app
  category: Development
  synopsis: Checks and repairs the skills of AI agents
appImage:
  # With no version in its name an update keeps the file's path, which the login item holds.
  artifactName: ${name}-${os}-${arch}.${ext}
