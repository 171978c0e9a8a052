# Where does an injection-moulded housing meet three limits at once, as built and as used?
# The readings are simulated, with a little noise:
#   levelset run study.yaml -- ./simulate {melt} {pack} {chamber}
title: Housing moulding window (simulated)

# What the setter chooses. The machine holds each only to its tolerance.
design:
  - {name: melt, from: 220, to: 270, steps: 6, unit: °C, tolerance: 3}
  - {name: pack, from: 40, to: 90, steps: 6, unit: MPa, tolerance: 5%}

# The temperature of the part in use.
environment:
  - {name: chamber, values: [25, 85, 125], weights: [5, 3, 2], unit: °C}

# A part passes only if it meets every limit. Each eta is a miss too small to matter.
response:
  - {name: strength, unit: MPa, above: 58, eta: 0.5}
  - {name: warp, unit: mm, below: 0.4, eta: 0.01}
  - {name: flash, unit: mm, below: 0.1, eta: 0.005}

alpha: 0.9
eps: 0.1
