design:
  - {name: a, from: 0, to: 100, resolution: 5, goal: minimize}
  - {name: b c, values: [0, 10, 20]}
  - {name: d, from: 1, to: 90, log: true}
constraints: ["a + b c + d = 100", "10 <= (a - 2 d)/2 ≤ 40"]
response: [{name: y, below: 1, eta: 0.1}, {name: ok, type: pass_fail}]
