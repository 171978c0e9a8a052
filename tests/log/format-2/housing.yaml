# The readings beside this study are invented.
design:
  - {name: melt, from: 220, to: 260, steps: 5, unit: °C}
  - {name: glass, values: [10, 20, 30]}
response:
  - {name: strength, unit: MPa, above: 58}
  - {name: warp, unit: mm, below: 0.4}
  - {name: sealed, type: pass_fail}
alpha: 0.8
eps: 0.1
