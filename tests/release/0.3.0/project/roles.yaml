format_version: 1
roles:
  compares:
    cues: [yardstick, touchstone]
  uses:
    examples:
      - Shipped with our prototype
