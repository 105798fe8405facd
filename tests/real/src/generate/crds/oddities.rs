//! Any keyword with any value, in any schema. Where the value is null or empty, or the place is one that a server does
//! not decode strictly, the CRD is often taken all the same.

use serde_json::{Value, json};

use super::{Dice, schemas, values};

pub const KEYWORDS_OF_KUBERNETES: &str = "type description properties items required format enum additionalProperties maxLength \
    minLength pattern minimum maximum default anyOf oneOf allOf not maxItems minItems nullable maxProperties \
    minProperties title exclusiveMaximum exclusiveMinimum multipleOf uniqueItems example externalDocs id $schema $ref \
    definitions patternProperties dependencies additionalItems x-kubernetes-preserve-unknown-fields \
    x-kubernetes-list-type x-kubernetes-validations x-kubernetes-map-type x-kubernetes-int-or-string \
    x-kubernetes-list-map-keys x-kubernetes-embedded-resource";
const KEYWORDS_OF_OTHERS: &str = "const if then else contains minContains maxContains propertyNames prefixItems \
    dependentRequired dependentSchemas unevaluatedItems unevaluatedProperties $defs $id $anchor $dynamicRef \
    $recursiveRef $comment examples readOnly deprecated discriminator contentEncoding x-kubernetes-patch-strategy";

pub(super) fn add(schema: &mut Value, dice: &mut Dice) {
    let keywords = dice.pick(&[KEYWORDS_OF_KUBERNETES, KEYWORDS_OF_KUBERNETES, KEYWORDS_OF_OTHERS]);
    let keyword = dice.pick(&Vec::from_iter(keywords.split(' ')));
    let keyword = if dice.chance(0.08) { keyword.to_uppercase() } else { keyword.to_owned() };
    schema[keyword] = match dice.below(8) {
        0..3 => dice.one_of(json!([null, null, {}, [], "", false, 0])),
        3 => schemas::node(0, dice),
        4 => dice.one_of(json!([{"a": null}, {"a": {}}, {"a": []}, {"a": true}, {"required": ["a"]}, [[]], [""]])),
        _ => values::anything(dice),
    };
}
