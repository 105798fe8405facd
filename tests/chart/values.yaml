install: true
keep: true
webhook: true
tails: true
long: true
group: example.com
longest: 120
annotations: {note: one}
