# What real servers answered. `tests/real/run record` writes this file.
servers: 1.9 1.15 1.16 1.17 1.18 1.20 1.21 1.22 1.23 1.24 1.25 1.29 1.30 1.31 1.32 1.33 1.34 1.36 1.37
answers:
  keywords.yaml 978e0c5a Bad_Name:
    1.9..1.15: the CRD is refused
    1.16..1.37: refused {"metadata.name"}
  keywords.yaml 978e0c5a changed:
    1.9..1.15: the CRD is refused
    1.16..1.37: refused {"spec.text"}
  keywords.yaml 978e0c5a cut-to-member:
    1.9..1.15: the CRD is refused
    1.16..1.17: refused {"spec.level"}
    1.18..1.37: stored {"spec":{"level":1.5}}
  keywords.yaml 978e0c5a in-changed-list:
    1.9..1.15: the CRD is refused
    1.16..1.23: refused {"spec.sizes"}
    1.24..1.37: refused {"spec.sizes[0]"}
  keywords.yaml 978e0c5a left-alone:
    1.9..1.15: the CRD is refused
    1.16..1.29: refused {"spec.text"}
    1.30..1.37: stored {"spec":{"count":2,"text":"toolong"}}
  keywords.yaml 978e0c5a many-faults:
    1.9..1.15: the CRD is refused
    1.16..1.23: refused {"spec.either", "spec.port", "spec.sizes", "spec.text", "spec.when"}
    1.24..1.37: refused {"spec.either", "spec.port", "spec.sizes", "spec.sizes[1]", "spec.text", "spec.when"}
  keywords.yaml 978e0c5a name-format:
    1.9..1.15: the CRD is refused
    1.16..1.34: stored {"spec":{"short":"Not.This"}}
    1.36..1.37: refused {"spec.short"}
  keywords.yaml 978e0c5a past-int32:
    1.9..1.15: the CRD is refused
    1.16..1.34: stored {"spec":{"count":2147483648}}
    1.36..1.37: refused {"spec.count"}
  keywords.yaml 978e0c5a too-many:
    1.9..1.15: the CRD is refused
    1.16..1.25: refused {"spec.few"}
    1.29..1.37: refused {"spec.few", "spec.few.a"}
  keywords.yaml 978e0c5a valid:
    1.9..1.15: the CRD is refused
    1.16..1.37: stored {"spec":{"either":{"a":1},"half":1.5,"port":"50%","text":"ééé","when":"2024-02-29T12:00:00Z"}}
  keywords.yaml 978e0c5a whole-half:
    1.9..1.15: the CRD is refused
    1.16..1.25: the request fails
    1.29..1.37: refused {"spec.half"}
  libraries.yaml 2f14106c elsewhere:
    1.9..1.15: the CRD is refused
    1.16..1.24: stored {"spec":{"label":"b"}}
    1.25..1.33: the CRD is refused
    1.34..1.37: refused {"spec.link"}
  libraries.yaml 2f14106c failing:
    1.9..1.15: the CRD is refused
    1.16..1.24: stored {"spec":{"host":"11.1.2.3","label":"a.1","link":"/path","memory":"1.1G","steps":[1],"version":"v1.2.3"}}
    1.25..1.33: the CRD is refused
    1.34..1.37: refused {"spec.host", "spec.label", "spec.link", "spec.memory", "spec.steps", "spec.version"}
  libraries.yaml 2f14106c later:
    1.9..1.15: the CRD is refused
    1.16..1.24: stored {"spec":{"since":"2024-01-02"}}
    1.25..1.33: the CRD is refused
    1.34..1.37: stored {"spec":{"since":"2024-01-02"}}
  libraries.yaml 2f14106c reordered:
    1.9..1.15: the CRD is refused
    1.16..1.24: stored {"spec":{"tags":["b","a"]}}
    1.25..1.33: the CRD is refused
    1.34..1.36: refused {"spec.tags"}
    '1.37': stored {"spec":{"tags":["b","a"]}}
  libraries.yaml 2f14106c valid:
    1.9..1.15: the CRD is refused
    1.16..1.24: stored {"spec":{"host":"10.1.2.3","label":"a-1","link":"https://example.com:1/","memory":"1023Mi","steps":[0,1],"version":"1.2.3-rc"}}
    1.25..1.33: the CRD is refused
    1.34..1.37: stored {"spec":{"host":"10.1.2.3","label":"a-1","link":"https://example.com:1/","memory":"1023Mi","steps":[0,1],"version":"1.2.3-rc"}}
  rules.yaml 3cb88753 error-stays:
    1.9..1.15: the CRD is refused
    1.16..1.24: stored {"spec":{"divisor":0}}
    1.25..1.37: refused {"spec.divisor"}
  rules.yaml 3cb88753 failing:
    1.9..1.15: the CRD is refused
    1.16..1.24: stored {"spec":{"divisor":0,"even":1,"tags":["c"]}}
    1.25..1.37: refused {"spec.divisor", "spec.even", "spec.tags"}
  rules.yaml 3cb88753 forgiven:
    1.9..1.15: the CRD is refused
    1.16..1.24: stored {"spec":{"even":1,"id":"a"}}
    1.25..1.29: refused {"spec.even"}
    1.30..1.37: stored {"spec":{"even":1,"id":"a"}}
  rules.yaml 3cb88753 not-run:
    1.9..1.15: the CRD is refused
    1.16..1.24: refused {"spec.id"}
    1.25..1.37: refused {"", "spec.id"}
  rules.yaml 3cb88753 renamed:
    1.9..1.15: the CRD is refused
    1.16..1.24: stored {"spec":{"id":"b"}}
    1.25..1.37: refused {"spec.id"}
  rules.yaml 3cb88753 shrunk:
    1.9..1.15: the CRD is refused
    1.16..1.24: stored {"spec":{"named":[{"name":"b","size":1},{"name":"a","size":1}]}}
    1.25..1.37: refused {"spec.named[1].size"}
  rules.yaml 3cb88753 too-costly:
    1.9..1.15: the CRD is refused
    1.16..1.24: stored {"spec":{"long":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]}}
    1.25..1.37: refused {"spec.long"}
  rules.yaml 3cb88753 valid:
    1.9..1.15: the CRD is refused
    1.16..1.37: stored {"spec":{"at":"2024-01-01T11:30:00Z","even":2,"id":"a","long":[1,2],"tags":["a","b"]}}
  shapes.yaml 8638a4ca defaulted:
    1.9..1.15: the CRD is refused
    1.16..1.37: stored {"spec":{"maybe":"a","nested":{"depth":2}},"status":{"phase":"New"}}
  shapes.yaml 8638a4ca embedded:
    1.9..1.15: the CRD is refused
    1.16..1.37: stored {"spec":{"maybe":"a","nested":{"depth":2},"template":{"apiVersion":"v1","kind":"Pod","metadata":{"name":"A"},"more":1}},"status":{"phase":"New"}}
  shapes.yaml 8638a4ca negative-replicas:
    1.9..1.15: the CRD is refused
    1.16..1.37: refused {"spec.replicas"}
  shapes.yaml 8638a4ca nulls:
    1.9..1.15: the CRD is refused
    1.16..1.18: refused {"spec.nested", "spec.plain"}
    1.20..1.37: stored {"spec":{"maybe":null,"nested":{"depth":2}},"status":{"phase":"New"}}
  shapes.yaml 8638a4ca old-repeats:
    1.9..1.15: the CRD is refused
    1.16..1.37: stored {"spec":{"maybe":"a","nested":{"depth":2},"tags":["b","b"]},"status":{"phase":"Ready"}}
  shapes.yaml 8638a4ca pruned:
    1.9..1.15: the CRD is refused
    1.16..1.37: stored {"spec":{"maybe":"a","nested":{"depth":2},"open":{"closed":{},"kept":1}},"status":{"phase":"New"}}
  shapes.yaml 8638a4ca repeats:
    1.9..1.15: the CRD is refused
    1.16..1.17: stored {"spec":{"maybe":"a","nested":{"depth":2},"ports":[{"protocol":"TCP"},{"protocol":"TCP"}],"tags":["a","b","a"]},"status":{"phase":"New"}}
    1.18..1.23: refused {"spec.ports", "spec.tags"}
    1.24..1.37: refused {"spec.ports[1]", "spec.tags[2]"}
  shapes.yaml 8638a4ca second-version:
    1.9..1.15: the CRD is refused
    1.16..1.37: stored {"spec":{"plain":"a"}}
  shapes.yaml 8638a4ca untyped-embedded:
    1.9..1.15: the CRD is refused
    1.16..1.37: refused {"spec.template.apiVersion", "spec.template.kind", "spec.template.metadata.labels"}
  shapes.yaml 8638a4ca with-status:
    1.9..1.15: the CRD is refused
    1.16..1.37: stored {"spec":{"maybe":"a","nested":{"depth":2}},"status":{"phase":"New"}}
  slips.yaml 51ae35f4 fraction:
    1.9..1.15: the CRD is refused
    1.16..1.37: stored {"spec":{"step":2.5}}
  slips.yaml 51ae35f4 grown:
    1.9..1.15: the CRD is refused
    1.16..1.22: refused {"spec.tags"}
    1.23..1.37: stored {"spec":{"tags":["a","bc"]}}
  slips.yaml 51ae35f4 in-a-field:
    1.9..1.15: the CRD is refused
    1.16..1.37: stored {"spec":{"name":"ab"}}
  slips.yaml 51ae35f4 in-a-map:
    1.9..1.15: the CRD is refused
    1.16..1.22: stored {"spec":{"sides":{"left":{"size":2}}}}
    1.23..1.37: stored {"spec":{"sides":{"left":{}}}}
  slips.yaml 51ae35f4 in-items:
    1.9..1.15: the CRD is refused
    1.16..1.22: refused {"spec.tags"}
    1.23..1.37: stored {"spec":{"tags":["ab"]}}
  slips.yaml 51ae35f4 two-spellings:
    1.9..1.15: the CRD is refused
    1.16..1.22: refused {"spec.twice"}
    1.23..1.37: stored {"spec":{"twice":["ab"]}}
  slips.yaml 51ae35f4 whole-number:
    1.9..1.15: the CRD is refused
    1.16..1.25: the request fails
    1.29..1.37: stored {"spec":{"step":2}}
  unstructured.yaml 24ad2dc9 faults:
    1.9..1.21: refused {"spec.list", "spec.name", "spec.size"}
    1.22..1.37: the CRD is refused
  unstructured.yaml 24ad2dc9 huge-number:
    '1.9': stored {"spec":{"size":1e+39}}
    '1.15': the request fails
    1.16..1.21: stored {"spec":{"size":1e+39}}
    1.22..1.37: the CRD is refused
  unstructured.yaml 24ad2dc9 left-alone:
    1.9..1.21: refused {"spec.size"}
    1.22..1.37: the CRD is refused
  unstructured.yaml 24ad2dc9 letter-case:
    1.9..1.21: refused {"spec.tags"}
    1.22..1.37: the CRD is refused
  unstructured.yaml 24ad2dc9 not-an-object:
    1.9..1.21: stored {"spec":3}
    1.22..1.37: the CRD is refused
  unstructured.yaml 24ad2dc9 null-name:
    1.9..1.21: refused {"spec.name"}
    1.22..1.37: the CRD is refused
  unstructured.yaml 24ad2dc9 swagger:
    1.9..1.21: stored {"spec":{"more":{"type":"array"},"size":1}}
    1.22..1.37: the CRD is refused
  unstructured.yaml 24ad2dc9 valid:
    1.9..1.21: stored {"spec":{"size":"any","undeclared":{"kept":null}}}
    1.22..1.37: the CRD is refused
  unstructured.yaml 24ad2dc9 zero-factor:
    '1.9': stored {"spec":{"size":1,"step":2}}
    1.15..1.21: the request fails
    1.22..1.37: the CRD is refused
