name: analyze_logs
version: 1.0.0
description: Sums up a log file, plain, JSON lines or gzipped. Counts its levels, and lists the commonest errors with where each first appears.
entrypoint: analyze.mjs
capabilities: [summarize_logs, find_errors]
parameters:
  - {
      name: file,
      aliases: [log_file],
      type: path,
      access: read,
      required: true,
      description: 'The log, or - for stdin',
    }
  - {
      name: level,
      type: enum,
      values: [error, warning, info, debug],
      default: error,
      description: The lowest level to list,
    }
  - { name: top, type: number, default: 10, description: How many kinds of message to list }
requires:
  bins: [node]
examples:
  - { input: Why is the server failing?, args: { file: /var/log/nginx/error.log, top: 5 } }
