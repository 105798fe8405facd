# Rules that old releases lack, with values of `spec` on both sides of each.
#
#   exact:    crdfix must keep the meaning from this release on; below it, it may declare a change instead
#   on:       the field of cel-fields.json that carries the rule; without it, the whole object
#   specs:    new resources
#   updates:  pairs of an old and a new value

# Optionals
- exact: 25
  validation: {rule: "self.?i.orValue(5) > 3"}
  specs: [{}, {i: 3}, {i: 4}]
- exact: 25
  validation: {rule: "self.?b.orValue(false) || !has(self.s)"}
  specs: [{}, {s: a}, {s: a, b: false}, {s: a, b: true}]
- exact: 25
  validation: {rule: "self.?inner.?name.orValue('none') != 'none'"}
  specs: [{}, {inner: {}}, {inner: {name: none}}, {inner: {name: a}}]
- exact: 25
  validation: {rule: "self.?inner.count.orValue(0) < 2"}
  specs: [{}, {inner: {}}, {inner: {count: 1}}, {inner: {count: 2}}]
- exact: 25
  validation: {rule: "self.?s.hasValue() != self.?inner.?name.hasValue()"}
  specs: [{}, {s: a}, {inner: {}}, {inner: {name: a}}, {s: a, inner: {name: a}}]
- exact: 25
  validation: {rule: "self.labels[?'app'].orValue('web') == 'web'"}
  specs: [{}, {labels: {}}, {labels: {app: web}}, {labels: {app: db}}]
- exact: 25
  validation: {rule: "self.pairs.all(p, p.?value.orValue(1) > 0)"}
  specs: [{pairs: []}, {pairs: [{name: a}]}, {pairs: [{name: a}, {name: b, value: 0}]}]
- exact: 29
  validation: {rule: "self.numbers[?1].orValue(0) == 0"}
  specs: [{}, {numbers: []}, {numbers: [1]}, {numbers: [1, 0]}, {numbers: [0, 1]}]
- exact: 29
  validation: {rule: "self.?s.value() == 'a'"}
  specs: [{}, {s: a}, {s: b}]
- exact: 29
  validation: {rule: "self.?i.or(self.?j).orValue(0) > 1"}
  specs: [{}, {i: 2}, {j: 2}, {i: 1, j: 2}]
- exact: 29
  validation: {rule: "self.?s.optMap(s, s.size()).orValue(2) == 2"}
  specs: [{}, {s: a}, {s: ab}]

# Sets
- exact: 25
  validation: {rule: "sets.contains(self.words, ['a', 'b'])"}
  specs: [{}, {words: []}, {words: [a]}, {words: [b, c, a]}]
- exact: 25
  validation: {rule: "sets.equivalent(self.words, self.others)"}
  specs: [{words: [], others: []}, {words: [a, a, b], others: [b, a]}, {words: [a], others: [a, b]}, {words: [a, b], others: [a]}]
- exact: 25
  validation: {rule: "!sets.intersects(self.words, self.others)"}
  specs: [{words: [], others: []}, {words: [a], others: [b]}, {words: [a, b], others: [b]}]
# The rewrite's own variable must not capture one of the author's.
- exact: 25
  validation: {rule: "self.words.all(x, self.others.all(e, sets.contains([x, e], ['a'])))"}
  specs: [{words: [a], others: [b]}, {words: [b], others: [a]}, {words: [b], others: [c]}]

# Reserved words
- exact: 25
  validation: {rule: "!has(self.namespace) || self.namespace != 'self.namespace'"}
  specs: [{}, {namespace: a}, {namespace: self.namespace}, {namespace: self.__namespace__}]
- exact: 25
  validation: {rule: "self.if > self.a__dash__b"}
  specs: [{if: 2, a-b: 1}, {if: 1, a-b: 1}]

# Two variables
- exact: 25
  validation: {rule: "self.labels.all(k, v, k != v)"}
  specs: [{labels: {}}, {labels: {a: b}}, {labels: {a: b, c: c}}]
- exact: 25
  validation: {rule: "self.labels.exists(k, v, k == 'app' && v.size() > 1)"}
  specs: [{labels: {}}, {labels: {app: a}}, {labels: {app: ab}}, {labels: {tier: ab}}]
- exact: 25
  validation: {rule: "self.labels.existsOne(k, v, v == 'a')"}
  specs: [{labels: {}}, {labels: {p: a, q: b}}, {labels: {p: a, q: a}}]
- exact: 33
  validation: {rule: "self.numbers.all(i, item, item > 0)"}
  specs: [{numbers: []}, {numbers: [1, 2]}, {numbers: [1, 0]}]
- exact: 33
  validation: {rule: "self.numbers.all(i, item, item >= i)"}
  specs: [{numbers: [0, 1]}, {numbers: [1, 0]}]

# An int against a double
- exact: 25
  validation: {rule: "self.i < self.d"}
  specs: [{i: 1, d: 1.5}, {i: 1, d: 1}, {i: -1, d: -0.5}, {i: -1, d: -1.5}]
- exact: 25
  validation: {rule: "self.d >= 1 && self.i + 1 <= 2.5"}
  specs: [{d: 1, i: 1}, {d: 0.5, i: 1}, {d: 1.5, i: 2}]

# Fields of a validation
- exact: 25
  validation: {rule: "self.i < self.j", messageExpression: "'too large for ' + self.s"}
  specs: [{i: 1, j: 2, s: a}, {i: 2, j: 2, s: a}]
- exact: 25
  validation: {rule: "self.i < self.j", message: too large, reason: FieldValueForbidden, fieldPath: .i}
  specs: [{i: 1, j: 2}, {i: 2, j: 2}]
- exact: 25
  on: i
  validation: {rule: "!oldSelf.hasValue() || self >= oldSelf.value()", optionalOldSelf: true}
  specs: [{i: 1}]
  updates: [[{i: 2}, {i: 3}], [{i: 2}, {i: 1}], [{}, {i: 1}], [{i: 2}, {}]]
- exact: 30
  on: i
  validation: {rule: "oldSelf.hasValue() ? self > oldSelf.value() : self == 0", optionalOldSelf: true}
  specs: [{i: 0}, {i: 1}]
  updates: [[{i: 0}, {i: 1}], [{i: 0}, {i: -1}], [{}, {i: 1}]]
- exact: 30
  on: s
  validation: {rule: "self == oldSelf.orValue(self)", optionalOldSelf: true}
  specs: [{s: a}]
  updates: [[{s: a}, {s: a, i: 1}], [{s: a}, {s: b}], [{}, {s: b}]]
- exact: 25
  on: s
  validation: {rule: "self == oldSelf"}
  specs: [{s: a}]
  updates: [[{s: a}, {s: b}]]

# Comparisons with constants
- exact: 21
  on: i
  validation: {rule: "self > 0 && self <= 10"}
  specs: [{}, {i: 0}, {i: 1}, {i: 10}, {i: 11}]
- exact: 21
  on: i
  validation: {rule: "-3 <= self && self != 0"}
  specs: [{i: -4}, {i: -3}, {i: 0}, {i: 1}]
- exact: 21
  on: d
  validation: {rule: "self < 2.0"}
  specs: [{d: 1}, {d: 1.75}, {d: 2}, {d: 2.5}]
# Servers cut the fraction off a bound before they compare an integer with it.
- exact: 25
  on: d
  validation: {rule: "self < 1.5"}
  specs: [{d: 1}, {d: 1.25}, {d: 1.5}, {d: 2}]
- exact: 25
  on: i
  validation: {rule: "self >= 0.5"}
  specs: [{i: 0}, {i: 1}]
- exact: 21
  validation: {rule: "!has(self.i) || self.i >= 2"}
  specs: [{}, {i: 1}, {i: 2}]
# Reading an absent field is an error, which refuses the resource.
- exact: 21
  validation: {rule: "self.i >= 2"}
  specs: [{}, {i: 1}, {i: 2}]
- exact: 25
  validation: {rule: "!(self.i >= 2)"}
  specs: [{}, {i: 1}, {i: 2}]
- exact: 25
  validation: {rule: "self.i > 1 || self.s == 'a'"}
  specs: [{}, {i: 2}, {s: a}, {i: 1}, {s: b}, {i: 1, s: b}]
- exact: 25
  validation: {rule: "self.b ? has(self.s) : !has(self.t)"}
  specs: [{}, {b: true}, {b: true, s: a}, {b: false}, {b: false, t: a}]
- exact: 21
  on: s
  validation: {rule: "self != 'root'"}
  specs: [{s: root}, {s: a}]

# Sizes, which count characters and not bytes
- exact: 21
  on: s
  validation: {rule: "size(self) >= 2 && self.size() < 4"}
  specs: [{s: a}, {s: ab}, {s: abc}, {s: abcd}, {s: é}, {s: ééé}]
- exact: 21
  on: words
  validation: {rule: "self.size() == 2"}
  specs: [{words: [a]}, {words: [a, b]}, {words: [a, b, c]}]
- exact: 21
  on: labels
  validation: {rule: "size(self) > 0"}
  specs: [{labels: {}}, {labels: {a: b}}]
- exact: 25
  on: blob
  validation: {rule: "size(self) <= 2"}
  specs: [{blob: YWI=}, {blob: YWJj}]

# Patterns and lists of constants
- exact: 21
  on: s
  validation: {rule: "self.matches('^[a-z]+\\\\d$')"}
  specs: [{s: a1}, {s: a}, {s: A1}]
- exact: 21
  on: s
  validation: {rule: "self.matches('a') && !self.matches('b')"}
  specs: [{s: cat}, {s: bat}, {s: dog}]
- exact: 25
  on: s
  validation: {rule: "self.startsWith('a.') || self.endsWith('+') || self.contains('[')"}
  specs: [{s: a.b}, {s: abb}, {s: c+}, {s: +c}, {s: "c[c"}]
- exact: 21
  on: s
  validation: {rule: "self in ['a', 'b']"}
  specs: [{s: a}, {s: b}, {s: c}]
- exact: 21
  on: i
  validation: {rule: "!(self in [1, 3])"}
  specs: [{i: 1}, {i: 2}, {i: 3}]
- exact: 25
  on: words
  validation: {rule: "self.all(w, w.size() > 1)"}
  specs: [{words: []}, {words: [ab]}, {words: [ab, c]}]

# Combinations of has
- exact: 21
  validation: {rule: "has(self.s) != has(self.t)"}
  specs: [{}, {s: a}, {t: a}, {s: a, t: a}]
- exact: 21
  validation: {rule: "!(has(self.s) && has(self.t))"}
  specs: [{}, {s: a}, {t: a}, {s: a, t: a}]
- exact: 21
  validation: {rule: "!has(self.a__dash__b) || has(self.__namespace__)"}
  specs: [{}, {a-b: 1}, {namespace: a}, {a-b: 1, namespace: a}]
- exact: 21
  validation: {rule: "(has(self.s) ? 1 : 0) + (has(self.t) ? 1 : 0) + (has(self.i) ? 1 : 0) <= 1"}
  specs: [{}, {s: a}, {i: 0}, {s: a, i: 0}, {s: a, t: a, i: 0}]
- exact: 21
  validation: {rule: "[has(self.s), has(self.t), has(self.i)].exists_one(set, set)"}
  specs: [{}, {s: ""}, {i: 0}, {s: a, i: 0}, {s: a, t: a, i: 0}]
- exact: 21
  validation: {rule: "[has(self.s), has(self.t), has(self.i)].filter(x, x == true).size() == 1"}
  specs: [{}, {t: a}, {s: a, i: 0}, {s: a, t: a, i: 0}]
- exact: 25
  validation: {rule: "has(self.inner.name)"}
  specs: [{}, {inner: {}}, {inner: {name: a}}]
- exact: 25
  validation: {rule: "!has(self.inner.name)"}
  specs: [{}, {inner: {}}, {inner: {name: a}}]
