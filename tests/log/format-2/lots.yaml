design:
  - {name: temp, from: 120, to: 180, steps: 7, unit: °C}
  - {name: primer, values: [none, silane]}
response: {name: strength, unit: MPa, above: 22}
alpha: 0.8
eps: 0.1
blocks: [lot, operator]
