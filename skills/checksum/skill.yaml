name: checksum
version: 1.0.0
description: Prints a file's SHA-256, or checks a download against the one that its publisher gives.
entrypoint: checksum.sh
capabilities: [hash_file, verify_download]
parameters:
  - { name: file, type: path, access: read, required: true, description: The file to hash }
  - { name: expect, type: string, description: The SHA-256 that it should have }
requires:
  anyBins: [sha256sum, shasum]
examples:
  - { input: Hash the installer, args: { file: ~/Downloads/installer.dmg } }
