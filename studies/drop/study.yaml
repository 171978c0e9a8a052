# Which foam cushions bring an instrument through a drop? Each run drops eight boxes.
# The counts are simulated, and differ from one run to the next:
#   levelset run study.yaml --budget 60 -- ./simulate {thickness} {density} {height}
title: Package drop test (simulated)

design:
  - {name: thickness, from: 20, to: 60, steps: 5, unit: mm}
  - {name: density, values: [20, 35, 50], unit: kg/m³}

# How far parcels fall, and how often.
environment:
  - {name: height, values: [0.5, 0.8, 1.2], weights: [6, 3, 1], unit: m}

# A reading is pass, fail or a count such as 7 of 8.
response: {name: survived, type: pass_fail}

# Reliable means that over 85% of boxes survive, even if high falls are commoner than stated.
alpha: 0.85
eps: 0.1
