title: Housing moulding window (simulated)
design:
  - {name: melt, from: 220, to: 260, steps: 5, unit: °C}
  - {name: pack, from: 40, to: 80, steps: 5, unit: MPa}
  - {name: cool, values: [10,15,20], unit: s}
  - {name: mould, values: [40,60,80], unit: °C}
environment:
  - {name: moisture, values: [0.02,0.1,0.18], weights: [3,5,2], unit: "%"}
  - {name: visc, values: [-10,0,10], weights: [1,2,1], unit: "%"}
alpha: 0.9
eps: 0.1
response: {name: strength, unit: MPa, above: 58}
