# What real servers answered. `tests/real/run record` writes this file.
servers: 1.9 1.15 1.16 1.17 1.18 1.20 1.21 1.22 1.23 1.24 1.25 1.29 1.30 1.31 1.32 1.33 1.34 1.35 1.36 1.37
answers:
  additional-at-root.v1.yaml f61aacd0:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.additionalProperties: 'Forbidden: must not be used at the root'
  additional-false-alone.v1beta1.yaml 2833ff80:
    '1.9':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].additionalProperties: 'Forbidden: additionalProperties cannot be set to false'
    1.15..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  additional-false-inside-any-of.v1.yaml 35263d43:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.30:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].anyOf[0].additionalProperties: 'Forbidden: must be undefined to be structural'
    1.31..1.37: accepted
  additional-false-with-properties.v1.yaml dd3d5dbd:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].additionalProperties: 'Forbidden: additionalProperties and properties are mutual exclusive'
  additional-items.v1.yaml 953226f3:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].additionalItems: 'Forbidden: additionalItems is not supported'
  additional-schema-alone.v1beta1.yaml 6332566f:
    '1.9':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].additionalProperties: 'Forbidden: additionalProperties cannot be set to false'
    1.15..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  additional-schema-with-properties.v1beta1.yaml 382194cc:
    '1.9':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].additionalProperties: 'Forbidden: additionalProperties cannot be set to false'
    1.15..1.21:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].additionalProperties: 'Forbidden: additionalProperties and properties are mutual exclusive'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  additional-true-with-properties.v1.yaml f453e0a1:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  array-without-items.v1.yaml 41f8b428:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items: 'Required value: must be specified'
  beta-keeps-undeclared-data.1.22.yaml 07b421c0:
    1.9..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  beta-layout.v1.yaml 98d251bc:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.33:
      rejected:
      - spec.versions: 'Invalid value: …: must have exactly one version marked as storage version'
      - status.storedVersions: 'Invalid value: …: must have at least one stored version'
    1.34..1.37:
      rejected:
      - spec.versions: 'Invalid value: null: must have exactly one version marked as storage version'
      - status.storedVersions: 'Invalid value: null: must have at least one stored version'
  boolean-schema.v1.yaml f9d19561:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: v1.CustomResourceDefinition.Spec: v1.CustomResourceDefinitionSpec.Versions: []v1.CustomResourceDefinitionVersion: v1.CustomResourceDefinitionVersion.Schema: v1.CustomResourceValidation.OpenAPIV3Schema: v1.JSONSchemaProps.Properties: v1.JSONSchemaProps.Properties: readObjectStart: expect { or n, but found t, error found in #10 byte of ...|{"field":true},"type|..., bigger context ...|ma":{"properties":{"spec":{"properties":{"field":true},"type":"object"}},"type":"object"}},"served":|...'
    1.23..1.37:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: json: cannot unmarshal bool into Go struct field JSONSchemaProps.spec.versions.schema.openAPIV3Schema.properties.properties of type v1.JSONSchemaProps'
  category-upper-case.v1beta1.yaml 6141695f:
    '1.9':
      trimmed:
      - /names/categories
    1.15..1.21:
      rejected:
      - spec.names.categories[0]: 'Invalid value: "Up": a DNS-1035 label must consist of lower case alphanumeric characters or ''-'', start with an alphabetic character, and end with an alphanumeric character (e.g. ''my-name'',  or ''abc-123'', regex used for validation is ''[a-z]([-a-z0-9]*[a-z0-9])?'')'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  cel-cost-bounded.v1.yaml ab277de0:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.37: accepted
  cel-cost-enum.v1.yaml 4689096e:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    '1.25':
      rejected:
      - spec.validation.openAPIV3Schema: 'Forbidden: x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema exceeds budget by factor of 31.5x (try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared)'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: 'Forbidden: contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: 'Forbidden: estimated rule cost exceeds budget by factor of more than 100x (try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared)'
    1.29..1.37: accepted
  cel-cost-message-expression.v1.yaml d7342467:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    '1.25':
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations/0/messageExpression
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.field.x-kubernetes-validations[0].messageExpression"'
    1.29..1.37:
      rejected:
      - spec.validation.openAPIV3Schema: 'Forbidden: x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema exceeds budget by factor of more than 100x (try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared)'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].messageExpression: 'Forbidden: contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].messageExpression: 'Forbidden: estimated messageExpression cost exceeds budget by factor of more than 100x (try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared)'
  cel-cost-presence-tests-in-list.1.25.yaml 8d41744f:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/jars/items/properties/from/x-kubernetes-validations
    1.25..1.37: accepted
  cel-cost-total.v1.yaml 14345ed9:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/items/x-kubernetes-validations
    1.25..1.37:
      rejected:
      - spec.validation.openAPIV3Schema: 'Forbidden: x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema exceeds budget by factor of 1.038093x (try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared)'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.x-kubernetes-validations[0].rule: 'Forbidden: contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.x-kubernetes-validations[1].rule: 'Forbidden: contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.x-kubernetes-validations[2].rule: 'Forbidden: contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.x-kubernetes-validations[3].rule: 'Forbidden: contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema'
  cel-cost-unbounded.v1.yaml d53ce64b:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.37:
      rejected:
      - spec.validation.openAPIV3Schema: 'Forbidden: x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema exceeds budget by factor of more than 100x (try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared)'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: 'Forbidden: contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: 'Forbidden: estimated rule cost exceeds budget by factor of more than 100x (try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared)'
  cel-curly-quote.1.34.yaml 54c44414:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/x-kubernetes-validations
    1.25..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:16: Syntax error: token recognition error at: '”'
           | self.sender != ”
           | ...............＾
          ERROR: <input>:1:17: Syntax error: mismatched input '<EOF>' expecting {'[', '{', '(', '.', '-', '!', 'true', 'false', 'null', NUM_FLOAT, NUM_INT, NUM_UINT, STRING, BYTES, IDENTIFIER}
           | self.sender != ”
           | ...............．^
  cel-field-path-unknown.v1.yaml 3438230d:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    '1.25':
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations/0/fieldPath
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.field.x-kubernetes-validations[0].fieldPath"'
    1.29..1.33:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].fieldPath: 'Invalid value: ".b": fieldPath must be a valid path'
    1.34..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].fieldPath: 'Invalid value: ".b": must be a valid path'
  cel-format.v1.yaml 8e8b9826:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    '1.25':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:1: found no matching overload for '!_' applied to '(<nil>)'
           | !format.dns1123Label().validate(self).hasValue()
           | ^
          ERROR: <input>:1:2: undeclared reference to 'format' (in container '')
           | !format.dns1123Label().validate(self).hasValue()
           | .^
          ERROR: <input>:1:21: undeclared reference to 'dns1123Label' (in container '')
           | !format.dns1123Label().validate(self).hasValue()
           | ....................^
          ERROR: <input>:1:32: undeclared reference to 'validate' (in container '')
           | !format.dns1123Label().validate(self).hasValue()
           | ...............................^
          ERROR: <input>:1:47: undeclared reference to 'hasValue' (in container '')
           | !format.dns1123Label().validate(self).hasValue()
           | ..............................................^
    1.29..1.31:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:2: undeclared reference to 'format' (in container '')
           | !format.dns1123Label().validate(self).hasValue()
           | .^
          ERROR: <input>:1:21: undeclared reference to 'dns1123Label' (in container '')
           | !format.dns1123Label().validate(self).hasValue()
           | ....................^
          ERROR: <input>:1:32: undeclared reference to 'validate' (in container '')
           | !format.dns1123Label().validate(self).hasValue()
           | ...............................^
    1.32..1.37: accepted
  cel-inside-all-of.v1.yaml 3ae25270:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/allOf/0/x-kubernetes-validations
    1.23..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].allOf[0].x-kubernetes-validations: 'Forbidden: must be empty to be structural'
  cel-ip.v1.yaml dcfbef86:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.30:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:5: undeclared reference to 'isIP' (in container '')
           | isIP(self)
           | ....^
    1.31..1.37: accepted
  cel-is-ip-whole-rule.1.30.yaml 7dba38f1:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/address/x-kubernetes-validations
    1.25..1.30:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[address].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:5: undeclared reference to 'isIP' (in container '')
           | isIP(self)
           | ....^
    1.31..1.37: accepted
  cel-list-distinct.v1.yaml f7e4c74b:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    '1.25':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:14: undeclared reference to 'distinct' (in container '')
           | self.distinct() == self
           | .............^
          ERROR: <input>:1:17: found no matching overload for '_==_' applied to '(<nil>, list(int))'
           | self.distinct() == self
           | ................^
    1.29..1.34:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:14: undeclared reference to 'distinct' (in container '')
           | self.distinct() == self
           | .............^
    1.35..1.37: accepted
  cel-message-expression.v1.yaml ef1c03b5:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    '1.25':
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations/0/messageExpression
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.field.x-kubernetes-validations[0].messageExpression"'
    1.29..1.37: accepted
  cel-message-two-lines.v1.yaml 9a291f6f:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.33:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].message: 'Invalid value: "Not\na.": message must not contain line breaks'
    1.34..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].message: 'Invalid value: "Not\na.": must not contain line breaks'
  cel-not-boolean.v1.yaml 143ee46d:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: 'Invalid value: …: cel expression must evaluate to a bool'
  cel-old-self-in-atomic-list.v1.yaml 0ddd6cd2:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/items/x-kubernetes-validations
    1.25..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.x-kubernetes-validations[0].rule: 'Invalid value: "self == oldSelf": oldSelf cannot be used on the uncorrelatable portion of the schema within spec.validation.openAPIV3Schema.properties[spec].properties[field]'
  cel-on-untyped-node.v1.yaml 13d44e63:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations: 'Internal error: internal error: failed to construct type information for x-kubernetes-validations rules: unable to convert structural schema to CEL declarations'
  cel-optional-old-self-unused.v1.yaml f3c3a9ff:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    '1.25':
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations/0/optionalOldSelf
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.field.x-kubernetes-validations[0].optionalOldSelf"'
    '1.29':
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations/0/optionalOldSelf
    1.30..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].optionalOldSelf: 'Invalid value: false: may not be set if oldSelf is not used in rule'
  cel-optional-old-self.v1.yaml b7a75411:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    '1.25':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:1: found no matching overload for '!_' applied to '(<nil>)'
           | !oldSelf.hasValue() || self == oldSelf.value()
           | ^
          ERROR: <input>:1:18: undeclared reference to 'hasValue' (in container '')
           | !oldSelf.hasValue() || self == oldSelf.value()
           | .................^
          ERROR: <input>:1:29: found no matching overload for '_==_' applied to '(string, <nil>)'
           | !oldSelf.hasValue() || self == oldSelf.value()
           | ............................^
          ERROR: <input>:1:45: undeclared reference to 'value' (in container '')
           | !oldSelf.hasValue() || self == oldSelf.value()
           | ............................................^
    '1.29':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:18: found no matching overload for 'hasValue' applied to 'string.()'
           | !oldSelf.hasValue() || self == oldSelf.value()
           | .................^
          ERROR: <input>:1:45: found no matching overload for 'value' applied to 'string.()'
           | !oldSelf.hasValue() || self == oldSelf.value()
           | ............................................^
    1.30..1.37: accepted
  cel-optional-syntax.v1.yaml 1ad9202e:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    '1.25':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:6: Syntax error: extraneous input '?' expecting IDENTIFIER
           | self.?a.orValue('') != 'x'
           | .....^
    1.29..1.37: accepted
  cel-quantity.v1.yaml a4bb02ae:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    '1.25':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:11: undeclared reference to 'isQuantity' (in container '')
           | isQuantity(self)
           | ..........^
    1.29..1.37: accepted
  cel-reads-root-labels.v1.yaml 460b2b8a:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/x-kubernetes-validations
    1.25..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:4: undefined field 'labels'
           | has(self.metadata.labels)
           | ...^
  cel-reads-untyped-field.v1.yaml 7ea77883:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:4: undefined field 'a'
           | has(self.a)
           | ...^
  cel-reason-unknown.v1.yaml eea54c96:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    '1.25':
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations/0/reason
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.field.x-kubernetes-validations[0].reason"'
    1.29..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].reason: 'Unsupported value: "Bad": supported values: "FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"'
  cel-reserved-word.v1.yaml 604ec20c:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.31:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:5: undefined field 'namespace'
           | self.namespace != 'a'
           | ....^
    1.32..1.37: accepted
  cel-rule-twice.1.34.yaml 92389fe9:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/depth/x-kubernetes-validations
    1.25..1.37: accepted
  cel-semver.v1.yaml 0904170d:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.33:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:9: undeclared reference to 'isSemver' (in container '')
           | isSemver(self)
           | ........^
    1.34..1.37: accepted
  cel-sets.v1.yaml b7db942f:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.29:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:1: undeclared reference to 'sets' (in container '')
           | sets.contains(self, ['a'])
           | ^
          ERROR: <input>:1:14: found no matching overload for 'contains' applied to '!error!.(list(string), list(string))'
           | sets.contains(self, ['a'])
           | .............^
    1.30..1.37: accepted
  cel-two-lines-without-message.v1.yaml 8aaed73d:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].message: 'Required value: message must be specified if rule contains line breaks'
  cel-two-variables.v1.yaml 370793cc:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.32:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:9: undeclared reference to 'all' (in container '')
           | self.all(i, v, v >= i)
           | ........^
          ERROR: <input>:1:10: undeclared reference to 'i' (in container '')
           | self.all(i, v, v >= i)
           | .........^
          ERROR: <input>:1:13: undeclared reference to 'v' (in container '')
           | self.all(i, v, v >= i)
           | ............^
          ERROR: <input>:1:16: undeclared reference to 'v' (in container '')
           | self.all(i, v, v >= i)
           | ...............^
          ERROR: <input>:1:21: undeclared reference to 'i' (in container '')
           | self.all(i, v, v >= i)
           | ....................^
    1.33..1.37: accepted
  cel-undefined-field.v1.yaml c3965b12:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-validations[0].rule: |-
          Invalid value: …: compilation failed: ERROR: <input>:1:4: undefined field 'b'
           | has(self.b)
           | ...^
  const-branches.1.34.yaml 29563627:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/oneOf/0/properties/kind/const
      - /versions/0/schema/openAPIV3Schema/properties/spec/oneOf/1/properties/kind/const
    1.25..1.37:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/oneOf/0/properties/kind/const
      - /versions/0/schema/openAPIV3Schema/properties/spec/oneOf/1/properties/kind/const
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].schema.openAPIV3Schema.properties.spec.oneOf[0].properties.kind.const", unknown field "spec.versions[0].schema.openAPIV3Schema.properties.spec.oneOf[1].properties.kind.const"'
  contradictory-constraints.v1.yaml 8c810592:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  default-embedded-without-kind.v1.yaml c6aa80d3:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.33:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default.apiVersion: 'Required value: must not be empty'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default.kind: 'Required value: must not be empty'
    1.34..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default.apiVersion: Required value
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default.kind: Required value
  default-fails-format.v1.yaml 34065153:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default: 'Invalid value: "soon":  in body must be of type date-time: "soon"'
  default-fails-rule.v1.yaml 2c75e0c5:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-validations
    1.25..1.34:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default: 'Invalid value: "string": failed rule: self != ''bad'''
    1.35..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default: 'Invalid value: "bad": failed rule: self != ''bad'''
  default-in-root-kind.v1.yaml 9c52a55e:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[kind].default: 'Forbidden: must not be set in top-level kind'
  default-in-root-metadata.v1.yaml c1e11470:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[metadata].properties[name].default: 'Forbidden: must not be set in top-level metadata'
  default-lacks-required.v1.yaml fcaa89b1:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.18: accepted
    1.20..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default.a: Required value
  default-null.v1beta1.yaml 0dd57a2a:
    1.9..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  default-outside-enum.v1.yaml db68b45a:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default: 'Unsupported value: "b": supported values: "a"'
  default-under-additional.v1.yaml f8d44533:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  default-unknown-field.v1.yaml f12febef:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default: 'Invalid value: …: must not have unknown fields'
  default-wrong-type.v1.yaml 8aa5bd78:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default: 'Invalid value: "string":  in body must be of type integer: "string"'
  default.v1beta1.yaml 839c1e36:
    '1.9':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default: 'Forbidden: default is not supported'
    1.15..1.18:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default: 'Forbidden: must not be set'
    1.20..1.21:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].default: 'Forbidden: must not be set (cannot set default values in apiextensions.k8s.io/v1beta1 CRDs, must use apiextensions.k8s.io/v1)'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  dependencies.v1.yaml b74d127d:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].dependencies: 'Forbidden: dependencies is not supported'
  dependency-false.1.34.yaml 6c1858b0:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].dependencies: 'Forbidden: dependencies is not supported'
  deprecation-warning-alone.v1.yaml 0c284a6a:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.18:
      trimmed:
      - /versions/0/deprecationWarning
    1.20..1.37:
      rejected:
      - spec.versions[0].deprecationWarning: 'Invalid value: "Use v2.": can only be set for deprecated versions'
  deprecation-warning-too-long.v1.yaml 7e72e0e8:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.18:
      trimmed:
      - /versions/0/deprecated
      - /versions/0/deprecationWarning
    1.20..1.37:
      rejected:
      - spec.versions[0].deprecationWarning: 'Invalid value: "This version is deprecated, and will be removed in a later release of the controller. Move each resource to v2, which has the same fields under other names, and then remove this version from the list of stored versions. The guide to the migration has the steps for each of these.": must be <= 256 characters long'
  deprecation-warning-two-lines.v1.yaml 4d268d3c:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.18:
      trimmed:
      - /versions/0/deprecated
      - /versions/0/deprecationWarning
    1.20..1.37:
      rejected:
      - spec.versions[0].deprecationWarning: 'Invalid value: "Use v2.\n": must only contain printable UTF-8 characters; non-printable character found at index 7'
  description-inside-any-of.v1.yaml 4d7ca3cb:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].anyOf[0].description: 'Forbidden: must be empty to be structural'
  dict-any.1.34.yaml 9ebe9ab3:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: v1.CustomResourceDefinition.Spec: v1.CustomResourceDefinitionSpec.Versions: []v1.CustomResourceDefinitionVersion: v1.CustomResourceDefinitionVersion.Served: Schema: v1.CustomResourceValidation.OpenAPIV3Schema: v1.JSONSchemaProps.Type: Properties: v1.JSONSchemaProps.Type: Properties: v1.JSONSchemaProps.Type: ExclusiveMinimum: ReadBool: expect t or f, but found 0, error found in #10 byte of ...|Minimum":0,"type":"i|..., bigger context ...|,"type":"string"},"replicas":{"exclusiveMinimum":0,"type":"integer"}},"type":"object"}},"type":"obje|...'
    1.23..1.37:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: json: cannot unmarshal number into Go struct field JSONSchemaProps.spec.versions.schema.openAPIV3Schema.properties.properties.exclusiveMinimum of type bool'
  dollar-schema.v1.yaml 84413370:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema: 'Invalid value: "": OpenAPIV3Schema ''schema'' is not supported'
  dollar-schema.v1beta1.yaml 9fa0cb7a:
    1.9..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  dynamic-ref.1.34.yaml af5f0a88:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[names].items.type: 'Required value: must not be empty for specified array items'
  embedded-resource-additional.v1.yaml a0e79626:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].additionalProperties: 'Forbidden: must not be used if x-kubernetes-embedded-resource is set'
  embedded-resource-empty.v1.yaml 42b7eefa:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].properties: 'Required value: must not be empty if x-kubernetes-embedded-resource is true without x-kubernetes-preserve-unknown-fields'
  embedded-resource-in-metadata.v1.yaml 9e82cb79:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].properties[metadata].x-kubernetes-embedded-resource: 'Forbidden: must not be used inside of resource meta'
  embedded-resource-without-type.v1.yaml ba563bd7:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].type: 'Required value: must be object if x-kubernetes-embedded-resource is true'
  enum-null.1.34.yaml 23934d2f:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: v1.CustomResourceDefinition.Spec: v1.CustomResourceDefinitionSpec.Versions: []v1.CustomResourceDefinitionVersion: v1.CustomResourceDefinitionVersion.Schema: v1.CustomResourceValidation.OpenAPIV3Schema: v1.JSONSchemaProps.Properties: v1.JSONSchemaProps.Properties: v1.JSONSchemaProps.Type: ReadString: expects " or n, but found [, error found in #10 byte of ...|:{"type":["string","|..., bigger context ...|l]},"mode":{"enum":["fast",null]},"note":{"type":["string","null"]}},"required":["mode"],"type":"obj|...'
    1.23..1.37:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: json: cannot unmarshal array into Go struct field JSONSchemaProps.spec.versions.schema.openAPIV3Schema.properties.properties.type of type string'
  exclusive-maximum-number.v1.yaml fbb6ec02:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: v1.CustomResourceDefinition.Spec: v1.CustomResourceDefinitionSpec.Versions: []v1.CustomResourceDefinitionVersion: v1.CustomResourceDefinitionVersion.Schema: v1.CustomResourceValidation.OpenAPIV3Schema: v1.JSONSchemaProps.Properties: v1.JSONSchemaProps.Properties: v1.JSONSchemaProps.ExclusiveMaximum: ReadBool: expect t or f, but found 1, error found in #10 byte of ...|Maximum":10,"type":"|..., bigger context ...|spec":{"properties":{"field":{"exclusiveMaximum":10,"type":"integer"}},"type":"object"}},"type":"obj|...'
    1.23..1.37:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: json: cannot unmarshal number into Go struct field JSONSchemaProps.spec.versions.schema.openAPIV3Schema.properties.properties.exclusiveMaximum of type bool'
  field-without-type.v1.yaml 7ddc7735:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].type: 'Required value: must not be empty for specified object fields'
  field-without-type.v1beta1.yaml f4bf4169:
    1.9..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  format-unknown.v1.yaml fd4d3d96:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  group-without-dot.v1.yaml 884dda1b:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.group: 'Invalid value: "example": should be a domain with at least one dot'
  hazard-cel-missing-has-guard.1.34.yaml a18e5e28:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/x-kubernetes-validations
    1.25..1.37: accepted
  hazard-enum-on-array.1.34.yaml ab1c100a:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  hazard-free-form-object-pruned.1.22.yaml 89613542:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  hazard-nullable-false-drift.1.34.yaml c98dcf24:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  hazard-template-metadata-pruned.1.34.yaml 0f54d12b:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  id-keyword.v1.yaml aa09c384:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].id: 'Forbidden: id is not supported'
  int-or-string-branch-with-pattern.v1.yaml 2a61aa57:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].anyOf[0].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].anyOf[1].type: 'Forbidden: must be empty to be structural'
  int-or-string-in-all-of.v1.yaml 3971229c:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  int-or-string-reversed.v1.yaml bc51bd23:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].anyOf[0].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].anyOf[1].type: 'Forbidden: must be empty to be structural'
  int-or-string-with-preserve.v1.yaml 9a82b0df:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-preserve-unknown-fields: 'Invalid value: true: must be false if x-kubernetes-int-or-string is true'
  int-or-string-with-type.v1.yaml 05fcb2e7:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  int-or-string-without-extension.v1.yaml e8cfeb15:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].type: 'Required value: must not be empty for specified object fields'
  int32-format-wide-bound.1.36.yaml b564d8e6:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  integer-enum.1.9.yaml fbb2c425:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  integer-maximum.v1beta1.yaml a826acd9:
    1.9..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  items-tuple.v1.yaml a0218b1f:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items: 'Forbidden: items must be a schema object and not an array'
  items-without-type.v1.yaml 715f5132:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.type: 'Required value: must not be empty for specified array items'
  key-twice-equal.1.29.yaml 9d91fd69:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  kind-not-string.v1.yaml 42ead087:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[kind].type: 'Invalid value: "": must be string'
  label-not-a-string.v1.yaml 434e8360:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: v1.CustomResourceDefinition.ObjectMeta: v1.ObjectMeta.Labels: ReadString: expects " or n, but found 1, error found in #10 byte of ...|release":1.0}},"spec|..., bigger context ...|abelnotastrings.example.com","labels":{"release":1.0}},"spec":{"group":"example.com","names":{"kind"|...'
    1.23..1.37:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: json: cannot unmarshal number into Go struct field ObjectMeta.metadata.labels of type string'
  list-kind-equals-kind.v1.yaml 7bf7e07c:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.names.listKind: 'Invalid value: "ListKindEqualsKind": kind and listKind may not be the same'
  list-map-key-not-a-property.v1.yaml 2d800e74:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-list-map-keys: 'Invalid value: …: entries must all be names of item properties'
  list-map-key-not-required.v1.yaml 6c3b7bee:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.17: accepted
    1.18..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.properties[name].default: 'Required value: this property is in x-kubernetes-list-map-keys, so it must have a default or be a required property'
  list-map-key-not-required.v1beta1.yaml a908e208:
    1.9..1.15:
      trimmed:
      - /validation/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-list-map-keys
      - /validation/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-list-type
    1.16..1.17: accepted
    1.18..1.21:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.properties[name].default: 'Required value: this property is in x-kubernetes-list-map-keys, so it must have a default or be a required property'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  list-map-key-not-scalar.v1.yaml 911d4ff4:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    '1.16':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.properties.name.type: 'Invalid value: "object": must be a scalar type if parent array''s x-kubernetes-list-type is map'
    1.17..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.properties[name].type: 'Invalid value: "object": must be a scalar type if parent array''s x-kubernetes-list-type is map'
  list-map-key-nullable.v1.yaml 5eba6bae:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.17: accepted
    1.18..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.properties[name].nullable: 'Forbidden: this property is in x-kubernetes-list-map-keys, so it cannot be nullable'
  list-map-key-with-default.v1.yaml 9ce0d458:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  list-map-keys-duplicate.v1.yaml 37089d38:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-list-map-keys: 'Invalid value: …: must not contain duplicate entries'
  list-map-keys-without-list-type.v1.yaml c6365807:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-list-type: 'Required value: must be map if x-kubernetes-list-map-keys is non-empty'
  list-map-of-strings.v1.yaml 6c062c58:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.type: 'Invalid value: "string": must be object if parent array''s x-kubernetes-list-type is map'
  list-map-without-keys.v1.yaml 102b8306:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-list-map-keys: 'Required value: must not be empty if x-kubernetes-list-type is map'
  list-set-nullable-items.v1.yaml 5bbc2202:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.17: accepted
    1.18..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.nullable: 'Forbidden: cannot be nullable when x-kubernetes-list-type is set'
  list-set-of-atomic-objects.v1.yaml 1af94bfb:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    '1.16':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.type: 'Invalid value: "object": must be a scalar or atomic type as item of a list with x-kubernetes-list-type=set'
    1.17..1.37: accepted
  list-set-of-granular-objects.v1.yaml 5404feb5:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    '1.16':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.type: 'Invalid value: "object": must be a scalar or atomic type as item of a list with x-kubernetes-list-type=set'
    1.17..1.33:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.x-kubernetes-map-type: 'Invalid value: "null": must be atomic as item of a list with x-kubernetes-list-type=set'
    1.34..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.x-kubernetes-map-type: 'Invalid value: null: must be atomic as item of a list with x-kubernetes-list-type=set'
  list-set-of-sets.v1.yaml c0179592:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].items.x-kubernetes-list-type: 'Invalid value: "set": must be atomic as item of a list with x-kubernetes-list-type=set'
  list-type-makes-structural.v1beta1.yaml 3258ba41:
    1.9..1.15:
      trimmed:
      - /validation/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-list-type
    1.16..1.21:
      rejected:
      - spec.validation.openAPIV3Schema.properties[status].type: 'Required value: must not be empty for specified object fields'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  list-type-on-string.v1.yaml 7cc92749:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].type: 'Invalid value: "string": must be array if x-kubernetes-list-type is specified'
  list-type-unknown.v1.yaml 75921898:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-list-type: 'Unsupported value: "merge": supported values: "atomic", "set", "map"'
  map-type-leaves-non-structural.v1beta1.yaml 35e4497b:
    1.9..1.16:
      trimmed:
      - /validation/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-map-type
    1.17..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  map-type-on-array.v1.yaml 18f8fc70:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    '1.16':
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-map-type
    1.17..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].type: 'Invalid value: "array": must be object if x-kubernetes-map-type is specified'
  map-type-unknown.v1.yaml 2fe7eaf5:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    '1.16':
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/x-kubernetes-map-type
    1.17..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-map-type: 'Unsupported value: "map": supported values: "atomic", "granular"'
  max-length-quoted.v1.yaml 1a290f89:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: v1.CustomResourceDefinition.Spec: v1.CustomResourceDefinitionSpec.Versions: []v1.CustomResourceDefinitionVersion: v1.CustomResourceDefinitionVersion.Schema: v1.CustomResourceValidation.OpenAPIV3Schema: v1.JSONSchemaProps.Properties: v1.JSONSchemaProps.Properties: v1.JSONSchemaProps.MaxLength: readUint64: unexpected character: �, error found in #10 byte of ...|xLength":"64","type"|..., bigger context ...|ies":{"spec":{"properties":{"field":{"maxLength":"64","type":"string"}},"type":"object"}},"type":"ob|...'
    1.23..1.37:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: json: cannot unmarshal string into Go struct field JSONSchemaProps.spec.versions.schema.openAPIV3Schema.properties.properties.maxLength of type int64'
  metadata-description.v1.yaml a1ca95a1:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[metadata]: 'Forbidden: must not specify anything other than name and generateName, but metadata is implicitly specified'
  metadata-example.v1.yaml 6db61c2a:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.34: accepted
    1.35..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[metadata]: 'Forbidden: must not specify anything other than name and generateName, but metadata is implicitly specified'
  metadata-inside-junctor.v1.yaml adf11e08:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].anyOf[0].properties[metadata]: 'Forbidden: must not be specified in a nested context'
  metadata-labels.v1.yaml 045883ff:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[metadata]: 'Forbidden: must not specify anything other than name and generateName, but metadata is implicitly specified'
  metadata-name-pattern.v1.yaml 46c32ed8:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  metadata-required.v1.yaml 43eb2acc:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[metadata]: 'Forbidden: must not specify anything other than name and generateName, but metadata is implicitly specified'
  metadata-without-type.v1.yaml 2f6f0ffd:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[metadata].type: 'Invalid value: "": must be object'
      - spec.validation.openAPIV3Schema.properties[metadata].type: 'Required value: must not be empty for specified object fields'
  mixed-union.1.34.yaml 8666c9c4:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[price].anyOf[0].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[price].anyOf[1].pattern: 'Invalid value: "^(?!^[-+.]*$)[+-]?0*\\d*\\.?\\d*$": must be a valid regular expression, but isn''t: error parsing regexp: invalid or unsupported Perl syntax: `(?!`'
      - spec.validation.openAPIV3Schema.properties[spec].properties[price].anyOf[1].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[price].type: 'Required value: must not be empty for specified object fields'
      - spec.validation.openAPIV3Schema.properties[spec].properties[probe].oneOf[0].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[probe].oneOf[1].properties[Http].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[probe].oneOf[1].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[probe].type: 'Required value: must not be empty for specified object fields'
  name-mismatch.v1.yaml e0ae9363:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - metadata.name: 'Invalid value: "other.example.com": must be spec.names.plural+"."+spec.group'
  namespace-set.v1.yaml 959608ef:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  no-schema.v1.yaml bc720979:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.33:
      rejected:
      - spec.versions[0].schema.openAPIV3Schema: 'Required value: schemas are required'
    1.34..1.37:
      rejected:
      - spec.versions[0].schema.openAPIV3Schema: Required value
  nullable-field.v1beta1.yaml c60b449c:
    '1.9':
      trimmed:
      - /validation/openAPIV3Schema/properties/spec/properties/field/nullable
    1.15..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  nullable-inside-one-of.v1.yaml 91f92ef9:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].oneOf[0].nullable: 'Forbidden: must be false to be structural'
  nullable-root.v1.yaml 0844bb57:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.nullable: 'Forbidden: nullable cannot be true at the root'
  open-tuple.1.34.yaml 0fc518e3:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[command].items: 'Required value: must be specified'
  optional-as-null-branch.1.34.yaml 28b0337c:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[holder].anyOf[0].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[holder].anyOf[1].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[holder].anyOf[1].type: 'Forbidden: type cannot be set to null, use nullable as an alternative'
      - spec.validation.openAPIV3Schema.properties[spec].properties[holder].anyOf[1].type: 'Unsupported value: "null": supported values: "array", "boolean", "integer", "number", "object", "string"'
      - spec.validation.openAPIV3Schema.properties[spec].properties[holder].type: 'Required value: must not be empty for specified object fields'
      - spec.validation.openAPIV3Schema.properties[spec].properties[stops].anyOf[0].items.properties[minutes].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[stops].anyOf[0].items.type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[stops].anyOf[0].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[stops].anyOf[1].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[stops].anyOf[1].type: 'Forbidden: type cannot be set to null, use nullable as an alternative'
      - spec.validation.openAPIV3Schema.properties[spec].properties[stops].anyOf[1].type: 'Unsupported value: "null": supported values: "array", "boolean", "integer", "number", "object", "string"'
      - spec.validation.openAPIV3Schema.properties[spec].properties[stops].type: 'Required value: must not be empty for specified object fields'
  optional-enum-branches.1.34.yaml daad12b3:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.21:
      rejected:
      - spec.versions: 'Invalid value: …: per-version schemas may not all be set to identical values (top-level validation should be used instead)'
    1.22..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[heat].anyOf[0].oneOf[0].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[heat].anyOf[0].oneOf[1].description: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[heat].anyOf[0].oneOf[1].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[heat].anyOf[1].nullable: 'Forbidden: must be false to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[heat].type: 'Required value: must not be empty for specified object fields'
  pattern-lookahead.v1.yaml 35b10b80:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].pattern: 'Invalid value: "^(?!kube-).*$": must be a valid regular expression, but isn''t: error parsing regexp: invalid or unsupported Perl syntax: `(?!`'
  pattern-lookahead.v1beta1.yaml 5bcbb1f3:
    1.9..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  pattern-named-group.v1.yaml 4c5dc670:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.29:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].pattern: 'Invalid value: "^(?<word>[a-z]+)$": must be a valid regular expression, but isn''t: error parsing regexp: invalid or unsupported Perl syntax: `(?<`'
    1.30..1.37: accepted
  pattern-properties.v1.yaml 33776573:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].patternProperties: 'Forbidden: patternProperties is not supported'
  per-version-columns-identical.v1beta1.yaml 68305794:
    '1.9':
      trimmed:
      - /versions
    1.15..1.21:
      rejected:
      - spec.versions: 'Invalid value: …: per-version additionalPrinterColumns may not all be set to identical values (top-level additionalPrinterColumns should be used instead)'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  per-version-schemas-differ.v1beta1.yaml 9ac5c44e:
    '1.9':
      trimmed:
      - /versions
    1.15..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  per-version-schemas-identical.v1beta1.yaml d41681f7:
    '1.9':
      trimmed:
      - /versions
    1.15..1.21:
      rejected:
      - spec.versions: 'Invalid value: …: per-version schemas may not all be set to identical values (top-level validation should be used instead)'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  per-version-subresources-identical.v1beta1.yaml 7704a8a8:
    '1.9':
      trimmed:
      - /versions
    1.15..1.21:
      rejected:
      - spec.versions: 'Invalid value: …: per-version subresources may not all be set to identical values (top-level subresources should be used instead)'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  plain.v1.yaml 014963f3:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  plain.v1beta1.yaml 7b9ee5b4:
    1.9..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  preserve-extension-false.v1.yaml 3352bea5:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].x-kubernetes-preserve-unknown-fields: 'Invalid value: false: must be true or undefined'
  preserve-unknown-fields-true.v1.yaml 7461401e:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      rejected:
      - spec.preserveUnknownFields: 'Invalid value: true: cannot set to true, set x-preserve-unknown-fields to true in spec.versions[*].schema instead'
    1.25..1.37:
      rejected:
      - spec.preserveUnknownFields: 'Invalid value: true: cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead'
  printer-column-beta-spelling.v1.yaml 637b15ff:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.additionalPrinterColumns[0].JSONPath: Required value
  printer-column-format-unknown.v1.yaml e53dbda3:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.additionalPrinterColumns[0].format: 'Invalid value: "name": must be one of byte,date,date-time,double,float,int32,int64,password'
  printer-column-type-array.v1.yaml d5ff77af:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.additionalPrinterColumns[0].type: 'Invalid value: "array": must be one of boolean,date,integer,number,string'
  printer-column-v1-spelling.v1beta1.yaml d6ca39a4:
    '1.9':
      trimmed:
      - /additionalPrinterColumns
    1.15..1.21:
      rejected:
      - spec.additionalPrinterColumns[0].JSONPath: Required value
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  printer-column-without-dot.v1.yaml a5318822:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.additionalPrinterColumns[0].JSONPath: 'Invalid value: "spec.field": must be a simple json path starting with .'
  property-only-in-nested-junctor.v1.yaml 11a022cf:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  property-only-in-root-junctor.v1.yaml d89998f5:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[extra]: 'Required value: because it is defined in spec.validation.openAPIV3Schema.anyOf[0].properties[extra]'
  protected-group-bad-annotation.v1.yaml b7febaec:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - metadata.annotations[api-approved.kubernetes.io]: 'Invalid value: "approved": protected groups must have approval annotation "api-approved.kubernetes.io" with either a URL or a reason starting with "unapproved", see https://github.com/kubernetes/enhancements/pull/1111'
  protected-group-marked.v1.yaml dc4c8662:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  protected-group-unapproved.v1.yaml f6d3fd02:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - metadata.annotations[api-approved.kubernetes.io]: 'Required value: protected groups must have approval annotation "api-approved.kubernetes.io", see https://github.com/kubernetes/enhancements/pull/1111'
  protected-group-unapproved.v1beta1.yaml 6d3103d1:
    1.9..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  pruning-makes-structural.v1beta1.yaml f8e6a5a1:
    '1.9':
      trimmed:
      - /preserveUnknownFields
    1.15..1.21:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].type: 'Required value: must not be empty for specified object fields'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  pruning-without-schema.v1beta1.yaml e14a0b48:
    '1.9':
      trimmed:
      - /preserveUnknownFields
    1.15..1.21:
      rejected:
      - spec.versions[0].schema.openAPIV3Schema: 'Required value: because otherwise all fields are pruned'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  ref-chain.1.34.yaml e6c50a1a:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[port].$ref: 'Forbidden: $ref is not supported'
      - spec.validation.openAPIV3Schema.properties[spec].properties[server].$ref: 'Forbidden: $ref is not supported'
  ref-false.1.34.yaml b2c13632:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[legacy].$ref: 'Forbidden: $ref is not supported'
  ref-recursive-definitions.v1.yaml 06900bcc:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.definitions: 'Forbidden: definitions is not supported'
      - spec.validation.openAPIV3Schema.definitions[node].properties[children].items.$ref: 'Forbidden: $ref is not supported'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].$ref: 'Forbidden: $ref is not supported'
  ref-recursive-root.v1beta1.yaml 4f6b88f7:
    1.9..1.21:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].$ref: 'Forbidden: $ref is not supported'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  ref-to-definition.v1beta1.yaml 1e20cf19:
    1.9..1.21:
      rejected:
      - spec.validation.openAPIV3Schema.definitions: 'Forbidden: definitions is not supported'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].$ref: 'Forbidden: $ref is not supported'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  required-bare-word.v1.yaml e0a74c90:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: v1.CustomResourceDefinition.Spec: v1.CustomResourceDefinitionSpec.Versions: []v1.CustomResourceDefinitionVersion: v1.CustomResourceDefinitionVersion.Schema: v1.CustomResourceValidation.OpenAPIV3Schema: v1.JSONSchemaProps.Required: []string: ReadString: expects " or n, but found t, error found in #10 byte of ...|quired":[true],"type|..., bigger context ...|pe":"object"},"y":{"type":"string"}},"required":[true],"type":"object"}},"served":true,"storage":tru|...'
    1.23..1.37:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: json: cannot unmarshal bool into Go struct field JSONSchemaProps.spec.versions.schema.openAPIV3Schema.required of type string'
  required-boolean.v1.yaml cd0b9be0:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: v1.CustomResourceDefinition.Spec: v1.CustomResourceDefinitionSpec.Versions: []v1.CustomResourceDefinitionVersion: v1.CustomResourceDefinitionVersion.Schema: v1.CustomResourceValidation.OpenAPIV3Schema: v1.JSONSchemaProps.Properties: v1.JSONSchemaProps.Properties: v1.JSONSchemaProps.Required: []string: decode slice: expect [ or n, but found t, error found in #10 byte of ...|equired":true,"type"|..., bigger context ...|ties":{"spec":{"properties":{"field":{"required":true,"type":"string"}},"type":"object"}},"type":"ob|...'
    1.23..1.37:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: json: cannot unmarshal bool into Go struct field JSONSchemaProps.spec.versions.schema.openAPIV3Schema.properties.properties.required of type []string'
  resource-version-set.v1.yaml 2a76b986:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - 'HTTP 500: resourceVersion should not be set on objects to be created'
  root-preserve-without-type.v1.yaml e73de584:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37: accepted
  root-type-array.v1.yaml d4fa17aa:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.type: 'Invalid value: "array": must be object at the root'
  root-without-type.v1.yaml 4ce00905:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.type: 'Required value: must not be empty at the root'
  scale-path-outside-spec.v1.yaml 509aaee0:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.subresources.scale.specReplicasPath: 'Invalid value: ".replicas": should be a json path under .spec'
  scale-path-outside-status.v1.yaml 29a36794:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.subresources.scale.statusReplicasPath: 'Invalid value: ".replicas": should be a json path under .status'
  scale-selector-under-spec.v1beta1.yaml f396e581:
    '1.9':
      trimmed:
      - /subresources
    1.15..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  schema-at-both-levels.v1beta1.yaml 2d51e79f:
    '1.9':
      trimmed:
      - /versions
    1.15..1.21:
      rejected:
      - spec.validation: 'Forbidden: top-level and per-version schemas are mutually exclusive'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  scope-lower-case.v1.yaml b29b0ef2:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.scope: 'Unsupported value: "namespaced": supported values: "Cluster", "Namespaced"'
  scope-missing.v1.yaml e81b63a6:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.scope: Required value
  selectable-field-in-metadata.v1.yaml 48abac62:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/selectableFields
    1.25..1.29:
      trimmed:
      - /versions/0/selectableFields
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].selectableFields"'
    '1.30':
      trimmed:
      - /versions/0/selectableFields
    1.31..1.37:
      rejected:
      - spec.selectableFields[0].jsonPath: 'Invalid value: ".metadata.name": must not point to fields in metadata'
  selectable-field-not-scalar.v1.yaml d38dd8fc:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/selectableFields
    1.25..1.29:
      trimmed:
      - /versions/0/selectableFields
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].selectableFields"'
    '1.30':
      trimmed:
      - /versions/0/selectableFields
    1.31..1.37:
      rejected:
      - spec.selectableFields[0].jsonPath: 'Invalid value: ".spec": must point to a field of type string, boolean or integer. Enum string fields and strings with formats are allowed.'
  selectable-field-unknown.v1.yaml 84defb0d:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/selectableFields
    1.25..1.29:
      trimmed:
      - /versions/0/selectableFields
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].selectableFields"'
    '1.30':
      trimmed:
      - /versions/0/selectableFields
    1.31..1.37:
      rejected:
      - spec.selectableFields[0].jsonPath: 'Invalid value: ".spec.absent": is an invalid path: does not refer to a valid field'
  selectable-fields-nine.v1.yaml 6cf3fa75:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/selectableFields
    1.25..1.29:
      trimmed:
      - /versions/0/selectableFields
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].selectableFields"'
    '1.30':
      trimmed:
      - /versions/0/selectableFields
    1.31..1.37:
      rejected:
      - spec.selectableFields: 'Too many: 9: must have at most 8 items'
  selectable-fields-shared.1.34.yaml 28b792e0:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/selectableFields
      - /versions/1/selectableFields
    1.25..1.29:
      trimmed:
      - /versions/0/selectableFields
      - /versions/1/selectableFields
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].selectableFields", unknown field "spec.versions[1].selectableFields"'
    '1.30':
      trimmed:
      - /versions/0/selectableFields
      - /versions/1/selectableFields
    1.31..1.33:
      rejected:
      - spec.selectableFields: 'Invalid value: "": selectableFields may only be set when validations.schema is included'
    1.34..1.37:
      rejected:
      - spec.selectableFields: 'Invalid value: "": may only be set when validations.schema is included'
  short-name-upper-case.v1.yaml a5b67d6c:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.names.shortNames[0]: 'Invalid value: "Up": a DNS-1035 label must consist of lower case alphanumeric characters or ''-'', start with an alphabetic character, and end with an alphanumeric character (e.g. ''my-name'',  or ''abc-123'', regex used for validation is ''[a-z]([-a-z0-9]*[a-z0-9])?'')'
  status-root-any-of.v1.yaml 04d05639:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      rejected:
      - spec.validation.openAPIV3Schema: 'Invalid value: …: only [Description Type Format Title Maximum ExclusiveMaximum Minimum ExclusiveMinimum MaxLength MinLength Pattern MaxItems MinItems UniqueItems MultipleOf Required Items Properties ExternalDocs Example XPreserveUnknownFields] fields are allowed at the root of the schema if the status subresource is enabled'
    1.23..1.37:
      rejected:
      - spec.validation.openAPIV3Schema: 'Invalid value: …: only [Description Type Format Title Maximum ExclusiveMaximum Minimum ExclusiveMinimum MaxLength MinLength Pattern MaxItems MinItems UniqueItems MultipleOf Required Items Properties ExternalDocs Example XPreserveUnknownFields XValidations] fields are allowed at the root of the schema if the status subresource is enabled'
  status-root-map-type.v1.yaml 7bfff7d3:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    '1.16':
      trimmed:
      - /versions/0/schema/openAPIV3Schema/x-kubernetes-map-type
    1.17..1.22:
      rejected:
      - spec.validation.openAPIV3Schema: 'Invalid value: …: only [Description Type Format Title Maximum ExclusiveMaximum Minimum ExclusiveMinimum MaxLength MinLength Pattern MaxItems MinItems UniqueItems MultipleOf Required Items Properties ExternalDocs Example XPreserveUnknownFields] fields are allowed at the root of the schema if the status subresource is enabled'
    1.23..1.37:
      rejected:
      - spec.validation.openAPIV3Schema: 'Invalid value: …: only [Description Type Format Title Maximum ExclusiveMaximum Minimum ExclusiveMinimum MaxLength MinLength Pattern MaxItems MinItems UniqueItems MultipleOf Required Items Properties ExternalDocs Example XPreserveUnknownFields XValidations] fields are allowed at the root of the schema if the status subresource is enabled'
  status-root-min-properties.v1beta1.yaml b0e426fb:
    '1.9':
      trimmed:
      - /subresources
    1.15..1.21:
      rejected:
      - spec.validation.openAPIV3Schema: 'Invalid value: …: only [Description Type Format Title Maximum ExclusiveMaximum Minimum ExclusiveMinimum MaxLength MinLength Pattern MaxItems MinItems UniqueItems MultipleOf Required Items Properties ExternalDocs Example XPreserveUnknownFields] fields are allowed at the root of the schema if the status subresource is enabled'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  status-root-preserve-unknown.v1beta1.yaml 675f437b:
    '1.9':
      trimmed:
      - /subresources
      - /validation/openAPIV3Schema/x-kubernetes-preserve-unknown-fields
    1.15..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  status-root-rule.v1.yaml 20803333:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/x-kubernetes-validations
    1.25..1.37: accepted
  status-root-title.v1beta1.yaml e583db00:
    '1.9':
      trimmed:
      - /subresources
    1.15..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  status-root-type-object.v1beta1.yaml aaccad24:
    '1.9':
      trimmed:
      - /subresources
    1.15..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  status-root-without-type.v1beta1.yaml b57b67d8:
    '1.9':
      trimmed:
      - /subresources
    1.15..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  status-stub.v1beta1.yaml 7d8ff45b:
    1.9..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  storage-none.v1.yaml 2d600e54:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.33:
      rejected:
      - spec.versions: 'Invalid value: …: must have exactly one version marked as storage version'
      - status.storedVersions: 'Invalid value: …: must have at least one stored version'
    1.34..1.37:
      rejected:
      - spec.versions: 'Invalid value: …: must have exactly one version marked as storage version'
      - status.storedVersions: 'Invalid value: null: must have at least one stored version'
  storage-twice.v1.yaml 6fce0f98:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.versions: 'Invalid value: …: must have exactly one version marked as storage version'
      - status.storedVersions: 'Invalid value: …: must have the storage version v2'
  tagged-union.1.34.yaml f88891d2:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[trigger].oneOf[0].properties[by].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[trigger].oneOf[0].properties[value].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[trigger].oneOf[0].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[trigger].oneOf[1].properties[by].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[trigger].oneOf[1].properties[value].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[trigger].oneOf[1].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[trigger].type: 'Required value: must not be empty for specified object fields'
  then-nested.1.34.yaml 85d31fee:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/if
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/ports/contains
      - /versions/0/schema/openAPIV3Schema/properties/spec/then
    1.25..1.37:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/if
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/ports/contains
      - /versions/0/schema/openAPIV3Schema/properties/spec/then
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].schema.openAPIV3Schema.properties.spec.if", unknown field "spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.ports.contains", unknown field "spec.versions[0].schema.openAPIV3Schema.properties.spec.then"'
  type-list.v1.yaml 961d9e39:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: v1.CustomResourceDefinition.Spec: v1.CustomResourceDefinitionSpec.Versions: []v1.CustomResourceDefinitionVersion: v1.CustomResourceDefinitionVersion.Schema: v1.CustomResourceValidation.OpenAPIV3Schema: v1.JSONSchemaProps.Properties: v1.JSONSchemaProps.Properties: v1.JSONSchemaProps.Type: ReadString: expects " or n, but found [, error found in #10 byte of ...|:{"type":["string","|..., bigger context ...|operties":{"spec":{"properties":{"field":{"type":["string","null"]}},"type":"object"}},"type":"objec|...'
    1.23..1.37:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: json: cannot unmarshal array into Go struct field JSONSchemaProps.spec.versions.schema.openAPIV3Schema.properties.properties.type of type string'
  type-null.v1beta1.yaml 62ebb7e7:
    '1.9':
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].type: 'Forbidden: type cannot be set to null'
    1.15..1.21:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].type: 'Forbidden: type cannot be set to null, use nullable as an alternative'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  type-unknown-name.v1beta1.yaml 5429b9e7:
    1.9..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  typebox-record.1.34.yaml c922dc70:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[limits].patternProperties: 'Forbidden: patternProperties is not supported'
  types-inside-one-of.v1.yaml a6ad2117:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].oneOf[0].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].oneOf[1].type: 'Forbidden: must be empty to be structural'
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].type: 'Required value: must not be empty for specified object fields'
  unique-items.v1.yaml c32b795c:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[field].uniqueItems: 'Forbidden: uniqueItems cannot be set to true since the runtime complexity becomes quadratic'
  unknown-keyword-const.v1.yaml a7069ea2:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.24:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/const
    1.25..1.37:
      trimmed:
      - /versions/0/schema/openAPIV3Schema/properties/spec/properties/field/const
      if strict:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: strict decoding error: unknown field "spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.field.const"'
  untyped-format.1.34.yaml cebc34bb:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.validation.openAPIV3Schema.properties[spec].properties[when].type: 'Required value: must not be empty for specified object fields'
  version-name-with-dot.v1.yaml b02e05c5:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.version: 'Invalid value: "v1.0": a DNS-1035 label must consist of lower case alphanumeric characters or ''-'', start with an alphabetic character, and end with an alphanumeric character (e.g. ''my-name'',  or ''abc-123'', regex used for validation is ''[a-z]([-a-z0-9]*[a-z0-9])?'')'
      - spec.versions[0].name: 'Invalid value: "v1.0": a DNS-1035 label must consist of lower case alphanumeric characters or ''-'', start with an alphabetic character, and end with an alphanumeric character (e.g. ''my-name'',  or ''abc-123'', regex used for validation is ''[a-z]([-a-z0-9]*[a-z0-9])?'')'
  version-not-first.v1beta1.yaml c366eb88:
    '1.9':
      trimmed:
      - /versions
    1.15..1.21:
      rejected:
      - spec.version: 'Invalid value: "v1": must match the first version in spec.versions'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  versions-duplicate.v1.yaml d8ccc5f4:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.versions: 'Invalid value: …: must contain unique version names'
  versions-prune-each-other.1.22.yaml c5a3349e:
    '1.9':
      rejected:
      - spec.version: Required value
    1.15..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  versions-without-version.v1beta1.yaml 323143d4:
    '1.9':
      rejected:
      - spec.version: Required value
    1.15..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  webhook-ca-not-base64.v1.yaml 791e21ff:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: v1.CustomResourceDefinition.Spec: v1.CustomResourceDefinitionSpec.Conversion: v1.CustomResourceConversion.Webhook: v1.WebhookConversion.ClientConfig: v1.WebhookClientConfig.Service: CABundle: decode base64: illegal base64 data at input byte 0, error found in #10 byte of ...|A_BUNDLE}","service"|..., bigger context ...|ebhook":{"clientConfig":{"caBundle":"${CA_BUNDLE}","service":{"name":"converter","namespace":"defaul|...'
    1.23..1.37:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: illegal base64 data at input byte 0'
  webhook-ca-placeholder.v1.yaml 0461b596:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.30: accepted
    1.31..1.37:
      rejected:
      - 'never established: InvalidCABundle'
  webhook-config-with-none.v1.yaml 1e032b9f:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.conversion.conversionReviewVersions: 'Forbidden: should not be set when strategy is not set to Webhook'
      - spec.conversion.webhookClientConfig: 'Forbidden: should not be set when strategy is not set to Webhook'
  webhook-http-url.v1.yaml 83e37470:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.conversion.webhookClientConfig.url: 'Invalid value: "http": ''https'' is the only allowed URL scheme; desired format: https://host[/path]'
  webhook-review-v1-only.v1.yaml d2944a81:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    '1.16':
      rejected:
      - spec.conversion.conversionReviewVersions: 'Invalid value: …: must include at least one of v1beta1'
    1.17..1.37: accepted
  webhook-with-pruning.v1beta1.yaml 2f06cc21:
    '1.9':
      trimmed:
      - /conversion
      - /preserveUnknownFields
    1.15..1.21: accepted
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  webhook-without-pruning.v1beta1.yaml c2e38411:
    '1.9':
      trimmed:
      - /conversion
    1.15..1.21:
      rejected:
      - spec.conversion.strategy: 'Invalid value: "Webhook": must be None if spec.preserveUnknownFields is true'
    1.22..1.37:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
  webhook-without-review-versions.v1.yaml 17d8305c:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.37:
      rejected:
      - spec.conversion.conversionReviewVersions: Required value
  yaml-boolean-words.1.21.yaml 53ce0e5c:
    1.9..1.15:
      rejected:
      - 'HTTP 404: the server could not find the requested resource'
    1.16..1.22:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: v1.CustomResourceDefinition.Spec: v1.CustomResourceDefinitionSpec.Versions: []v1.CustomResourceDefinitionVersion: v1.CustomResourceDefinitionVersion.Schema: v1.CustomResourceValidation.OpenAPIV3Schema: v1.JSONSchemaProps.Properties: v1.JSONSchemaProps.Required: []string: ReadString: expects " or n, but found t, error found in #10 byte of ...|ed":["x",true],"type|..., bigger context ...|nteger"},"x":{"type":"integer"}},"required":["x",true],"type":"object"}},"type":"object"}},"served":|...'
    1.23..1.37:
      rejected:
      - 'HTTP 400: CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: json: cannot unmarshal bool into Go struct field JSONSchemaProps.spec.versions.schema.openAPIV3Schema.properties.required of type string'
