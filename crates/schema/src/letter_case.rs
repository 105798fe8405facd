//! Old releases read the keywords under `items` and `additionalProperties` in any letter case, so that `maxlength`
//! counts there. Anywhere else it is an unknown field.

use std::collections::HashSet;

use crdfix_release::Capability::ReadsNestedKeywordsInAnyCase;
use crdfix_release::{Release, Releases};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::fields::{EXTERNAL_DOCS, Field, KEYWORDS};
use crate::{ChildPointer, Crd, Step, Trail, children, children_mut, entries, fields};

/// A key that a release reads as a keyword of another letter case.
pub struct Respelling {
    pub written: String,
    pub keyword: &'static Field,
    pub standing: Standing,
}

/// How a respelling stands to the other spellings in its schema.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// The keyword is not there in its proper case.
    Substitute,
    /// It is there, with the same value.
    Repeat,
    /// Another spelling has another value. A server blends the two, in a way that crdfix does not follow.
    Blended,
}

impl Respelling {
    /// The problem with one that is blended.
    pub fn problem_of_blend(&self) -> String {
        format!("`{}` stands here in several letter cases, whose values a server blends", self.keyword.name)
    }
}

/// The respellings of each schema, by its place.
pub type Respellings = Vec<(PointerBuf, Vec<Respelling>)>;

/// A keyword whose spellings a server blends. What a server makes of its CRD is not known.
pub struct Blend {
    pub at: PointerBuf,
    pub problem: String,
}

/// The CRD with each substitute in its proper case, and its first blend. `None` if it has no respelling.
pub fn as_read_by(crd: &Value, release: Release) -> Option<(Value, Option<Blend>)> {
    let target = Releases::only(release);
    if outermost_respellings(Crd::new(crd), target).is_empty() {
        return None;
    }
    let (mut respelled, mut reader) = (crd.clone(), Reader { target, blend: None });
    for root in Crd::new(crd).roots() {
        reader.respell(root.pointer.resolve_mut(&mut respelled).ok()?, &Trail::Root(&root.pointer), false);
    }
    Some((respelled, reader.blend))
}

/// For any release of the target. Those inside a schema that has some are left out, since they are about to move.
pub fn outermost_respellings(crd: Crd<'_>, target: Releases) -> Respellings {
    let mut found = Vec::new();
    for root in crd.roots() {
        search(root.schema, &Trail::Root(&root.pointer), false, target, &mut found);
    }
    found
}

fn nests(step: Step<'_>) -> bool {
    matches!(step, Step::Items | Step::Values)
}

fn search(schema: &Value, trail: &Trail<'_>, is_nested: bool, target: Releases, found: &mut Respellings) {
    if is_nested {
        let own = respellings(schema, KEYWORDS, target);
        if !own.is_empty() {
            return found.push((trail.pointer(), own));
        }
        let of_link = respellings(&schema["externalDocs"], EXTERNAL_DOCS, target);
        if !of_link.is_empty() {
            found.push((trail.pointer().at("externalDocs"), of_link));
        }
    }
    children(schema, |step, child| search(child, &Trail::Inside(trail, step), is_nested || nests(step), target, found));
}

struct Reader {
    target: Releases,
    blend: Option<Blend>,
}

impl Reader {
    fn respell(&mut self, schema: &mut Value, trail: &Trail<'_>, is_nested: bool) {
        if is_nested {
            self.respell_keys(schema, KEYWORDS, || trail.pointer());
            if let Some(link) = schema.get_mut("externalDocs") {
                self.respell_keys(link, EXTERNAL_DOCS, || trail.pointer().at("externalDocs"));
            }
        }
        children_mut(schema, |step, child| self.respell(child, &Trail::Inside(trail, step), is_nested || nests(step)));
    }

    fn respell_keys(&mut self, object: &mut Value, known: &'static [Field], place: impl Fn() -> PointerBuf) {
        for respelling in respellings(object, known, self.target) {
            match respelling.standing {
                Standing::Substitute => {
                    let value = object.as_object_mut().and_then(|keys| keys.shift_remove(&respelling.written));
                    object[respelling.keyword.name] = value.unwrap_or_default();
                }
                Standing::Blended if self.blend.is_none() => {
                    self.blend =
                        Some(Blend { at: place().at(&respelling.written), problem: respelling.problem_of_blend() });
                }
                // A repeat is as good as an unknown field.
                Standing::Blended | Standing::Repeat => {}
            }
        }
    }
}

/// Go also takes the Kelvin sign for a `k`, and the long s for an `s`.
fn is_spelling_of(keyword: &Field, written: &str) -> bool {
    let fold = |letter: char| match letter {
        '\u{212a}' => 'k',
        '\u{17f}' => 's',
        _ => letter.to_ascii_lowercase(),
    };
    written.chars().map(fold).eq(keyword.name.chars().map(fold))
}

/// At most one for each keyword.
fn respellings(object: &Value, known: &'static [Field], target: Releases) -> Vec<Respelling> {
    let mut seen = HashSet::new();
    let respelling = |(written, value): (&String, &Value)| {
        let keyword = known.iter().find(|keyword| is_spelling_of(keyword, written))?;
        // The target is asked this late, so that only such a CRD tells its releases apart.
        let reads = |release: Release| release.has(ReadsNestedKeywordsInAnyCase) && release.has(keyword.needs);
        if !seen.insert(keyword.name) || !target.iter().any(reads) {
            return None;
        }
        let standing = match object.get(keyword.name) {
            _ if entries(object).any(|(key, other)| is_spelling_of(keyword, key) && other != value) => {
                Standing::Blended
            }
            Some(_) => Standing::Repeat,
            None => Standing::Substitute,
        };
        Some(Respelling { written: written.clone(), keyword, standing })
    };
    entries(object).filter(|(key, _)| fields::find(known, key).is_none()).filter_map(respelling).collect()
}
